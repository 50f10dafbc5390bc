"""Fits src/layers/article/content/model.txt on the pages that are not set aside.

With --cross-validate it writes nothing, and scores each of their four folds by a model that was
fitted on the other three. It needs numpy, and ../shared/articles.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

import corpus
import terms
from align import matched_words

MODEL = corpus.PROJECT / "src/layers/article/content/model.txt"
HEADER = """\
# Written by benches/article/fit.py. In each pass, a block's log-odds of being content are the sum
# of these terms. Each is a weight times measures from 0 to 1, which measures.rs defines.
"""
TERMS_IN_PASS = (45, 120)
# A block that counts for less than this many times the mean is sampled, to save time.
SAMPLING = 4
PROBE = "cargo run --quiet --release --manifest-path benches/Cargo.toml --bin article_probe".split()

Answer = dict[str, Any]


def probe(pages: list[corpus.Page], models: list[Path], table: Path) -> tuple[list[str], list[Answer]]:
    """The measures' names, and what each page's model makes of it. The measures go to `table`."""
    jobs = "".join(f"{page.path}\t{model}\n" for page, model in zip(pages, models, strict=True))
    printed = subprocess.check_output([*PROBE, table], input=jobs.encode(), cwd=corpus.PROJECT)
    names, *answers = map(json.loads, printed.splitlines())
    return names, answers


def weigh(page: corpus.Page, answer: Answer, sizes: terms.Floats) -> terms.Floats:
    """How much each block can move its page's F1. The model does not judge the headline."""
    both = len(corpus.words(page.text)) + float(sizes @ answer["beliefs"]) + 20
    is_judged = (sizes > 0) & (np.arange(len(sizes)) != answer["headline"])
    return np.asarray((sizes + 1) / both * is_judged, np.float32)


def fit_pass(pages: list[corpus.Page], models: dict[int, Path], count: int, table: Path) -> None:
    """Adds a pass to each fold's model, from the pages of the other folds."""
    own = [models.get(page.fold) or models[corpus.ASIDE] for page in pages]
    names, answers = probe(pages, own, table)
    pairs = list(zip(pages, answers, strict=True))
    counts = [np.reshape(matched_words(a["blocks"], page.text), (-1, 2)) for page, a in pairs]
    weight = np.concatenate([weigh(*pair, c[:, 1]) for pair, c in zip(pairs, counts, strict=True)])
    weight /= weight.mean() * SAMPLING
    is_sampled = np.random.default_rng(0).random(len(weight)) < weight
    matched, size = np.concatenate(counts).T
    page = np.repeat(np.arange(len(pages)), [len(each) for each in counts])
    measures = np.memmap(table, "<f4", "r").reshape(-1, len(names))
    for fold, model in models.items():
        rows = is_sampled & np.array([each.fold != fold for each in pages])[page]
        sample = terms.Rows(
            measures=dict(zip(names, np.ascontiguousarray(measures[rows].T), strict=True)),
            truth=(matched[rows] / size[rows]).astype(np.float32),
            weight=np.maximum(weight[rows], 1),
            page=page[rows],
        )
        model.write_text(f"{model.read_text()}\n[pass]\n{terms.fit(sample, count)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cross-validate", action="store_true")
    is_trial = parser.parse_args().cross_validate
    pages = [page for page in corpus.load() if page.fold != corpus.ASIDE]
    with tempfile.TemporaryDirectory() as folder:
        folds = corpus.FOLDS if is_trial else (corpus.ASIDE,)
        models, table = {fold: Path(folder, f"{fold}.txt") for fold in folds}, Path(folder, "table")
        for model in models.values():
            model.write_text(HEADER)
        for count in TERMS_IN_PASS:
            fit_pass(pages, models, count, table)
        if is_trial:
            answers = probe(pages, [models[page.fold] for page in pages], table)[1]
            corpus.report("pleach, cross-validated", pages, answers)
        else:
            MODEL.write_text(models[corpus.ASIDE].read_text())


if __name__ == "__main__":
    main()
