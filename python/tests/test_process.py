"""Forks, the garbage collector, and loops that stop early."""

import gc
import os
import subprocess
import sys
import weakref

import pytest

import pleach


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_a_child_can_edit_what_another_thread_was_reading():
    program = """if True:
        import os, signal, threading, pleach
        doc, done = pleach.parse("<p>Tea <b>and</b> milk" * 3000), threading.Event()
        def read():
            while not done.is_set():
                doc.markdown
        threading.Thread(target=read, daemon=True).start()
        for _ in range(5):
            if os.fork() == 0:
                signal.alarm(20)
                doc.select_one("b").remove()
                os._exit(0)
            assert os.wait()[1] == 0
        done.set()
    """
    subprocess.run([sys.executable, "-W", "ignore", "-c", program], check=True, timeout=120)


def test_a_stream_in_a_cycle_is_freed():
    class Feed:
        def read(self, size):
            return b"<a/>" * (size // 4)

    feed = Feed()
    feed.items = pleach.iterparse(feed, "a")
    next(feed.items)
    watcher = weakref.ref(feed)
    del feed
    gc.collect()
    assert watcher() is None


@pytest.mark.parametrize("reads", [0, 1])
def test_stop_iteration_from_a_file_is_an_error(reads):
    class Feed:
        pieces = iter([b"<a><b/>" + b" " * 100_000] * reads)

        def read(self, size):
            return next(self.pieces)

    with pytest.raises(RuntimeError, match="StopIteration"):
        list(pleach.iterparse(Feed(), "b", syntax="xml"))


@pytest.mark.parametrize(
    "loop",
    [
        lambda doc: doc.descendants,
        lambda doc: doc.elements("p"),
        lambda doc: doc.select_one("p").next_siblings,
        lambda doc: doc.select("p")[-1].previous_siblings,
        lambda doc: doc.select_one("b").ancestors,
    ],
)
@pytest.mark.parametrize("taken", [0, 1, 2])
def test_a_loop_gives_the_nodes_that_were_there_when_it_began(loop, taken):
    doc = pleach.parse("<p><b>a</b>" * 9)
    expected, nodes = list(loop(doc)), loop(doc)
    first = [next(nodes) for _ in range(taken)]
    for each in doc.select("p"):
        each.rename("div")
        each.remove()
    assert first + list(nodes) == expected
