"""For each document and expression in a file, prints the digest that oracles.rs describes."""

import json
import math
import struct
import sys
from functools import reduce
from pathlib import Path

from lxml import etree


def hash_of(numbers):
    return reduce(lambda total, number: (total * 31 + number) % 1_000_003, numbers, 0)


def digest(value, places):
    if isinstance(value, bool):
        return value
    if isinstance(value, float):
        return "NaN" if math.isnan(value) else struct.pack(">d", value + 0.0).hex()
    if isinstance(value, str):
        return hash_of(map(ord, value))
    nodes = (places.get(node, digest(getattr(node, "text", node) or "", places)) for node in value)
    return [len(value), hash_of(nodes)]


def answers(text, expressions):
    root = etree.fromstring(text)
    places = {element: place for place, element in enumerate(root.iter(etree.Element))}
    return [digest(expression(root), places) for expression in expressions]


texts, sources = json.loads(Path(sys.argv[1]).read_bytes())
compiled = [etree.XPath(source, namespaces={"p": "urn:p"}) for source in sources]
print(json.dumps([answers(text, compiled) for text in texts]))
