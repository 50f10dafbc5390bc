"""Fits the weights of the terms in model.txt, on the pages that are not set aside.

With --cross-validate it writes nothing, and scores each of their four folds by a model that was
fitted on the other three. The news is also scored whole, with the fold that is set aside by a
model of the other four.
"""

import argparse
import json
import re
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import corpus
import numpy as np
import regression
from align import matched_words
from corpus import Answer
from regression import Floats

MODEL = corpus.PROJECT / "src/layers/article/content/model.txt"
TERM = re.compile(r"^[+-][\d.]+(.*)$", re.MULTILINE)
PROBE = ["cargo", "run", "--quiet", "--release", "--manifest-path", "benches/article/Cargo.toml"]
# Each page is also read bare, without hints, and then counts for this much. So the model learns to
# manage where it knows neither the classes nor the language.
BARE_WEIGHT = 0.25
# News has the most exact labels, and some types have few pages, so these count for more.
TYPE_WEIGHTS = {"news": 2, "listing": 2, "collection": 2, "product": 2, "forum": 1.5}
# A block that counts for less than this many times the mean is sampled, to save time.
SAMPLING = 6
# What a weight is expected to be, and how hard it is pulled there. The hints under `side` and
# `close` are known to speak against a block, also where these labels do not show it.
PRIOR, HINT_PRIOR = (0.0, 40.0), (-0.6, 150.0)

# A page, and whether it is read bare.
Reading = tuple[corpus.Page, bool]
# For each fold, the file of a model that has not seen it.
Models = dict[int, Path]


def probe(readings: list[Reading], models: Models, arguments: Sequence[str] = ()) -> list[Answer]:
    """What the model of each page's fold makes of it."""
    jobs = "\n".join(
        json.dumps([str(page.path), str(models.get(page.fold) or models[corpus.ASIDE]), is_bare])
        for page, is_bare in readings
    )
    printed = subprocess.check_output([*PROBE, *arguments], input=jobs.encode(), cwd=corpus.PROJECT)
    return list(map(json.loads, printed.splitlines()))


@cache
def align(blocks: tuple[str, ...], expected: str) -> Floats:
    return np.array(matched_words(blocks, expected), np.float32).reshape(-1, 2)


def label(reading: Reading, answer: Answer) -> Floats:
    """The share of each block that is content, and how much the block can move its page's F1."""
    page, is_bare = reading
    matched, sizes = align(tuple(answer["blocks"]), page.text).T
    in_summary = align(tuple(answer["blocks"]), page.summary).T[0] if page.summary else 0 * sizes
    both = len(corpus.words(page.text)) + float(sizes @ answer["beliefs"]) + 20
    # The model does not judge the headline.
    is_judged = (sizes > 0) & (np.arange(len(sizes)) != answer["headline"])
    # A summary belongs with its article, whichever way the score would go.
    matched = np.where(in_summary > 0.8 * sizes, np.maximum(matched, in_summary), matched)
    weight = is_judged * (sizes + 1) / both * (BARE_WEIGHT if is_bare else 1)
    weight *= TYPE_WEIGHTS.get(page.type, 1)
    return np.array([matched / np.maximum(sizes, 1), weight], np.float32)


def prior(terms: list[str]) -> regression.Prior:
    priors = [HINT_PRIOR if re.fullmatch(r"(side|close)\.\w+", term) else PRIOR for term in terms]
    return regression.Prior(*np.array(priors, np.float32).T)


def with_weights(text: str, weights: Floats) -> str:
    each = iter(weights)
    return TERM.sub(lambda term: f"{next(each):+.2f}{term[1]}", text)


def add_pass(text: str, pages: list[corpus.Page], models: Models, table: Path) -> None:
    """Adds a pass to each fold's model, with weights from the pages of the other folds."""
    terms = [term.strip() for term in TERM.findall(text)]
    readings = [(page, is_bare) for page in pages for is_bare in (False, True)]
    labels = list(map(label, readings, probe(readings, models, [str(table), *terms])))
    values = np.memmap(table, "<f4", "r").reshape(-1, len(terms))
    reading = np.repeat(np.arange(len(readings)), [each.shape[1] for each in labels])
    truth, weight = np.concatenate(labels, axis=1)
    weight /= weight.mean() * SAMPLING
    is_sampled = np.random.default_rng(0).random(len(weight)) < weight
    weight = np.maximum(weight, 1)
    for fold, model in models.items():
        rows = is_sampled & np.array([page.fold != fold for page, _ in readings])[reading]
        sample = regression.Sample(values[rows].T, truth[rows], weight[rows], reading[rows])
        fitted = with_weights(text, regression.fit(sample, prior(terms)))
        model.write_text(f"{model.read_text()}[pass]{fitted}")


def fit(pages: list[corpus.Page], folds: Sequence[int], folder: Path) -> Models:
    header, *passes = MODEL.read_text().split("[pass]")
    models = {fold: folder / f"{fold}.txt" for fold in folds}
    for model in models.values():
        model.write_text(header)
    for text in passes:
        add_pass(text, pages, models, folder / "table")
    return models


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cross-validate", action="store_true")
    is_trial = parser.parse_args().cross_validate
    pages = [page for page in corpus.load() if page.fold != corpus.ASIDE]
    with tempfile.TemporaryDirectory() as folder:
        models = fit(pages, [corpus.ASIDE, *(corpus.FOLDS if is_trial else ())], Path(folder))
        if is_trial:
            for name, is_bare in (("pleach, cross-validated", False), ("the same, bare", True)):
                corpus.report(name, pages, probe([(page, is_bare) for page in pages], models))
            news = [page for page in corpus.load() if page.type == "news"]
            corpus.report(
                "pleach, all sites", news, probe([(page, False) for page in news], models)
            )
        else:
            MODEL.write_text(models[corpus.ASIDE].read_text())


if __name__ == "__main__":
    main()
