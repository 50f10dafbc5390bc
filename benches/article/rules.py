"""Fits a short list of rules, each of which adds a weight to the log-odds of a block.

Shallow boosted trees propose some thousands of rules, one for each of their nodes. The few that
help most are picked one by one, and their weights are fitted together by logistic regression.
"""

from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
# A measure, whether it must be above the bound or not, and the bound.
Condition = tuple[int, bool, float]

TREES = 120
BOOSTING = {
    "objective": "cross_entropy",
    "max_depth": 3,
    "num_leaves": 8,
    "learning_rate": 0.2,
    "feature_fraction": 0.3,
    "min_data_in_leaf": 200,
    "lambda_l2": 50,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}
RIDGE = 150.0
# A rule must apply to blocks of this many pages, so that none can suit one page or site.
FEWEST_PAGES = 40
# The bounds that a condition may have.
STEPS = (1, 1.5, 2, 3, 5, 7)
ROUND = sorted(
    {0.0, 0.4, 0.6, 0.8, 0.9, 0.95, 0.99}
    | {float(f"{step}e{power}") for step in STEPS for power in range(-2, 5)}
)


@dataclass
class Rows:
    """A sample of blocks."""

    measures: Floats
    # The share of each that is content, and how much it counts.
    truth: Floats
    weight: Floats
    # The log-odds that the earlier passes give it.
    score: Floats
    page: NDArray[np.int64]


def fit(rows: Rows, names: list[str], count: int) -> str:
    """The lines of a pass with `count` rules."""
    ranks = np.searchsorted(np.float32(ROUND), rows.measures).astype(np.uint8)
    data = lightgbm.Dataset(ranks, rows.truth, weight=rows.weight, init_score=rows.score)
    trees = lightgbm.train(BOOSTING, data, TREES).dump_model()["tree_info"]
    proposed = {rule for tree in trees for rule in nodes(tree["tree_structure"], ())}
    columns = np.asfortranarray(rows.measures)
    applies = {rule: meets(columns, rule) for rule in sorted(proposed, key=lambda r: (len(r), r))}
    rules = [
        rule
        for rule, hits in applies.items()
        if np.count_nonzero(np.bincount(rows.page[hits])) >= FEWEST_PAGES
    ]
    design = np.array([applies[rule] for rule in rules], dtype=np.float32)
    picked, weights = [0], np.zeros(1, np.float32)
    for size in np.linspace(0, count, 6)[1:]:
        picked = pick(design, rows, picked, weights, int(size))
        weights = regress(design[picked], rows)
    is_flag = np.all((rows.measures == 0) | (rows.measures == 1), axis=0)
    lines = [
        (", ".join(spell(each, names, is_flag[each[0]]) for each in rules[index]), weight)
        for index, weight in zip(picked, weights, strict=True)
    ]
    return "".join(f"{weight:+.2f} {text}".strip() + "\n" for text, weight in sorted(lines))


def nodes(tree: dict[str, Any], path: tuple[Condition, ...]) -> list[tuple[Condition, ...]]:
    """The conditions that lead to each node of a tree."""
    if "split_feature" not in tree:
        return [path]
    found = [path]
    for side, is_above in (("left_child", False), ("right_child", True)):
        step = (tree["split_feature"], is_above, ROUND[int(tree["threshold"])])
        others = tuple(condition for condition in path if condition[:2] != step[:2])
        found += [(step,), *nodes(tree[side], (*others, step))]
    return found


def meets(measures: Floats, rule: tuple[Condition, ...]) -> NDArray[np.bool_]:
    hits = np.ones(len(measures), dtype=bool)
    for measure, is_above, bound in rule:
        hits &= (measures[:, measure] > np.float32(bound)) == is_above
    return hits


def slopes(rows: Rows, added: Floats) -> tuple[Floats, Floats]:
    """The first and second derivatives of the likelihood, by each block's log-odds."""
    belief = 1 / (1 + np.exp(-rows.score - added))
    return rows.weight * (rows.truth - belief), rows.weight * belief * (1 - belief)


def pick(design: Floats, rows: Rows, picked: list[int], weights: Floats, size: int) -> list[int]:
    """Adds the rules that most help those picked so far, by orthogonal least squares."""
    added = weights @ design[picked]
    slope, curve = slopes(rows, added)
    gain, norm = design @ (slope + curve * added), design @ curve + RIDGE
    basis = np.zeros((size, len(design)))
    known = (design[picked] * curve) @ design.T
    picked = list(picked)
    for step in range(size):
        if step == len(picked):
            merit = gain**2 / np.maximum(norm, RIDGE)
            merit[picked] = 0
            picked.append(int(np.argmax(merit)))
        rule = picked[step]
        overlap = known[step] if step < len(known) else design @ (design[rule] * curve)
        basis[step] = (overlap - basis[:step, rule] @ basis[:step]) / np.sqrt(norm[rule])
        gain = gain - basis[step] * gain[rule] / np.sqrt(norm[rule])
        norm = norm - basis[step] ** 2
    return picked


def regress(design: Floats, rows: Rows) -> Floats:
    """Logistic regression by Newton's method."""
    weights = np.zeros(len(design), np.float32)
    for _ in range(6):
        slope, curve = slopes(rows, weights @ design)
        hessian = (design * curve) @ design.T + RIDGE * np.eye(len(design))
        weights += np.linalg.solve(hessian, design @ slope - RIDGE * weights)
    return weights


def spell(condition: Condition, names: list[str], is_flag: bool) -> str:
    measure, is_above, bound = condition
    if is_flag:
        return names[measure] if is_above else f"not {names[measure]}"
    return f"{names[measure]} {'>' if is_above else '<='} {bound:g}"
