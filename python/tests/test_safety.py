"""No use of a node may crash, panic, hang or leak."""

import contextlib
import gc
import pickle
import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import pleach

DOCUMENTS = [
    ("<!DOCTYPE html><p id=a>a<b>b<p>c</b><!--d--><table><tr><td>e</table><svg><g/></svg>", {}),
    ("<template><i>a</i></template>{% if a %}<a href=b>c{% endif %}", {"extend": "jinja"}),
    ("<?a b?><r xmlns:p='urn:p'><p:a b='c'>d</p:a><!--e--><f/></r>", {"syntax": "xml"}),
]
PROPERTIES = [
    name for name, it in vars(pleach.Node).items() if type(it).__name__.startswith("getset")
]


def use_at_random(chance, doc, nodes):
    node, other = chance.choice(nodes), chance.choice(nodes)
    content = chance.choice([other, other, "text", pleach.Markup("<i>x</i>y")])
    uses = [
        lambda: getattr(node, chance.choice(PROPERTIES)),
        lambda: (repr(node), str(node), node.xpath("//* | .. | following::node()")),
        lambda: (node.select("* + *"), node.closest(":root"), node.record(a="*", b="::markdown")),
        lambda: node.render(chance.choice(["text", "json", "csv", "tree", "esis", "source"])),
        lambda: (pleach.article(doc), doc.check(), node.grid()),
        lambda: getattr(node, chance.choice(["remove", "unwrap"]))(),
        lambda: getattr(node, chance.choice(["rename", "set_text", "set_inner_html"]))("td"),
        lambda: getattr(node, chance.choice(["append", "prepend", "replace_with"]))(content),
        lambda: getattr(node, chance.choice(["insert_before", "insert_after"]))(content),
        lambda: node.attrs.update(id="x"),
        lambda: nodes.extend([doc.create_element("b"), *node.children]),
    ]
    with contextlib.suppress(pleach.Error):
        chance.choice(uses)()


def view(nodes):
    """A removed node is carried alone, so only those in the document keep their parents."""
    places = {node: place for place, node in enumerate([nodes[0], *nodes[0].descendants])}
    parents = [(places[node], places.get(node.parent)) for node in nodes if node in places]
    return [(node.type, node.html) for node in nodes], parents


@pytest.mark.parametrize(("markup", "options"), DOCUMENTS)
def test_any_use_works_or_raises_an_error_and_the_result_pickles(markup, options):
    for seed in range(60):
        chance, doc = random.Random(seed), pleach.parse(markup, **options)
        nodes = [doc, *doc.descendants]
        for _ in range(60):
            use_at_random(chance, doc, nodes)
        assert view(pickle.loads(pickle.dumps(nodes))) == view(nodes), seed


def test_threads_may_use_one_document():
    doc = pleach.parse(DOCUMENTS[0][0] + "<p>filler" * 300)
    nodes = list(doc.descendants)[:20]

    def work(seed):
        chance = random.Random(seed)
        for _ in range(150):
            use_at_random(chance, doc, nodes)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert all(child.parent == node for node in doc.descendants for child in node.children)
    assert pickle.loads(pickle.dumps(doc)).html == doc.html


def test_a_node_outlives_its_place_and_its_document():
    bold = pleach.parse("<p><b>Tea</b>").select_one("b")
    bold.parent.remove()
    gc.collect()
    assert (bold.text, bold.parent.parent, bold.document.select("b")) == ("Tea", None, [])


def test_a_loop_sees_the_nodes_that_were_there():
    doc = pleach.parse("<p>a<p>b<p>c", fragment=True)
    seen = []
    for node in doc.descendants:
        seen.append(node.text)
        node.remove()
        doc.append(pleach.Markup("<hr>"))
    assert seen == list("aabbcc")


def test_a_finalizer_may_edit_the_tree_that_is_being_read():
    doc = pleach.parse("<p a=1 b=2>x" * 5)

    class Meddler:
        def __init__(self):
            self.cycle = self

        def __del__(self):
            doc.root["n"] = "1"

    thresholds = gc.get_threshold()
    gc.set_threshold(1)
    try:
        for _ in range(200):
            Meddler()
            assert len([each.attrs for each in doc.select("p")] + doc.records("p", a=["@a"])) == 10
    finally:
        gc.set_threshold(*thresholds)
    gc.collect()
    assert doc.root["n"] == "1"


def test_a_deep_tree_needs_no_recursion():
    doc = pleach.parse("<div>" * 20_000 + "Tea")
    assert pickle.loads(pickle.dumps(doc.select("div")[-1])).text == doc.text == "Tea"


BIG = "<p>Some <a href=x>tea</a>" * 5000


@pytest.mark.parametrize(
    "job",
    [
        lambda _: pleach.parse(BIG),
        lambda doc: doc.select("p:has(b)"),
        lambda doc: doc.xpath("//b"),
        lambda doc: doc.markdown,
    ],
)
def test_another_thread_runs_during_a_job(job):
    doc, go, ran = pleach.parse(BIG), threading.Event(), []
    interval = sys.getswitchinterval()
    # Now a thread runs only when the other gives up the GIL.
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=lambda: ran.append(go.wait()))
        thread.start()
        go.set()
        assert any(job(doc) is None or ran for _ in range(500))
    finally:
        sys.setswitchinterval(interval)
        thread.join()


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_memory_stays_flat():
    program = """if True:
        import io, pathlib, pleach
        def run(count):
            for n in range(count):
                doc = pleach.parse(f"<p id=é><x-{n}>" + "tea" * 700)
                doc.select_one(f"x-{n}").parent.attrs["n"] = doc.xpath("string(//p)")
                list(pleach.iterparse(io.BytesIO(doc.source.encode()), "p"))
            return int(pathlib.Path("/proc/self/statm").read_text().split()[1]) * 4096
        print(run(1100), run(1100))
    """
    before, after = map(int, subprocess.check_output([sys.executable, "-c", program]).split())
    # One document that is kept in each round would come to more than 4 MB.
    assert after - before < 1_000_000
