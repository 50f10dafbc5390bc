"""Fits a logistic regression whose terms are measures, or products of two, and keeps the best."""

import re
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Term = tuple[str, ...]

# How hard each weight is pulled towards what is expected of it.
RIDGE = 40.0

# What is known without the data. A weight of the wrong sign would suit the labels' accidents.
CHROME = "navigation|contents|footer|aside|related|comments|sharing|promotion|dialog|controls|about"
EXPECTED = {rf"(side|close)\.({CHROME}|caption|author|date)": -0.6}
SIGNS = {
    r"(page|fork|gap|above|below|core|spine)\..*": 0,
    r".*\.(belief|mass|sentences|body|quoted|main|description)|in_core|in_spine|paragraph|preformatted": 1,
    r"own\.length|family\.mean_length|(in|side|close)\.article": 1,
    rf".*\.({CHROME}|caption|hidden|carousel|chrome|labels|endings|repeated|fields)": -1,
    r"original_belief|under_label|in_form|linked_within|after_core|before_headline": -1,
}

# These would let the model know a page by its overall figures, and learn its label by heart.
UNUSED = (
    r"(page|fork|above|below|core|spine)\.(?!mass|belief|bulk).*"
    r"|gap\.(?!mass|belief|bulk|endings|headings|chrome|vastness).*"
    r"|column\.(digits|marks|images|stamps|fields|headings|repeated|labels)"
    r"|.*\.(always|never|spoken|ignored)"
)
# What these measures mean depends on the sort of page, so each is also tried times each sort.
RELATIVE = """
    own.length own.mean_length own.linked own.sentences own.headings own.chrome own.repeated
    own.prices own.digits paragraph in_item in_core before_headline family.mass family.blocks
    family.linked cards earlier_cards card.images card.prices card.stamps deck.mass deck.linked
    side.comments side.reviews side.related close.author close.date close.about in.description
    in.article in.body in.main gap.endings above.mass below.mass box.belief box.stamps
    parent.belief branch.mass section.belief host.mass in_spine after_spine own.images own.stamps
    own.labels links side.caption
""".split()
SORTS = """
    genre.article genre.thread genre.product core.belief core.bulk core.sentences core.stamps
    core.linked page.prices page.body dominance
""".split()


@dataclass
class Rows:
    """A sample of blocks."""

    measures: dict[str, Floats]
    # The share of each that is content, and how much it counts.
    truth: Floats
    weight: Floats
    page: NDArray[np.int64]


def fit(rows: Rows, count: int) -> str:
    """The lines of a pass with `count` terms."""
    singles: list[Term] = [(), *((name,) for name in rows.measures if not re.fullmatch(UNUSED, name))]
    rows = trusted(rows, singles)
    terms = singles + [(measure, sort) for measure in RELATIVE for sort in SORTS]
    terms = prune(terms, *regress(rows, terms), count)
    lines = sorted(zip(terms, regress(rows, terms)[0], strict=True))
    return "".join(f"{weight:+.2f} {' * '.join(term)}".strip() + "\n" for term, weight in lines)


def trusted(rows: Rows, terms: list[Term]) -> Rows:
    """Some labels are abridged. A page counts for less if a first fit cannot come near its label."""
    chosen = regress(rows, terms)[0] @ design(rows, terms) > -0.3
    shared = np.bincount(rows.page, rows.weight * rows.truth * chosen)
    both = np.bincount(rows.page, rows.weight * (rows.truth + chosen))
    trust = (2 * shared / np.maximum(both, 1)) ** 2 / 0.8
    return replace(rows, weight=(rows.weight * trust[rows.page]).astype(np.float32))


def design(rows: Rows, terms: list[Term]) -> Floats:
    columns = np.ones((len(terms), len(rows.truth)), np.float32)
    for column, term in zip(columns, terms, strict=True):
        for name in term:
            column *= rows.measures[name]
    return columns


def known(table: dict[str, float] | dict[str, int], terms: list[Term]) -> Floats:
    """For each term, the value of the first pattern that matches it."""

    def value(term: Term) -> float:
        matches = (each for pattern, each in table.items() if re.fullmatch(pattern, term[0]))
        return next(matches, 0) if len(term) == 1 else 0

    return np.array([value(term) for term in terms], np.float32)


def regress(rows: Rows, terms: list[Term]) -> tuple[Floats, Floats]:
    """The weights by Newton's method, and their covariance."""
    columns, expected = design(rows, terms), known(EXPECTED, terms)
    weights = np.zeros(len(terms), np.float32)
    for _ in range(10):
        belief = 1 / (1 + np.exp(-weights @ columns))
        scaled = columns * np.sqrt(rows.weight * belief * (1 - belief))
        covariance = np.linalg.inv(scaled @ scaled.T + RIDGE * np.eye(len(terms)))
        slope = columns @ (rows.weight * (rows.truth - belief)) - RIDGE * (weights - expected)
        step = covariance @ slope
        weights += step
        if np.abs(step).max() < 0.1:
            break
    return weights, covariance


def prune(terms: list[Term], weights: Floats, covariance: Floats, count: int) -> list[Term]:
    """Drops terms of the wrong sign, then the least missed. The others make up for each."""
    signs, is_kept = known(SIGNS, terms), np.ones(len(terms), dtype=bool)
    while (is_wrong := is_kept & (weights * signs < 0)).any() or is_kept.sum() > count:
        loss = np.where(is_kept, weights**2 / np.maximum(np.diag(covariance), 1e-12), np.inf)
        loss[terms.index(())] = np.inf
        worst = np.argmax(np.where(is_wrong, loss, -1)) if is_wrong.any() else np.argmin(loss)
        shares = covariance[worst] / covariance[worst, worst]
        weights = weights - shares * weights[worst]
        covariance = covariance - np.outer(shares, covariance[worst])
        is_kept[worst] = False
    return [term for term, keep in zip(terms, is_kept, strict=True) if keep]
