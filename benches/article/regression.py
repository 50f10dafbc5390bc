"""Logistic regression on the blocks of pages whose labels cannot all be trusted."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass
class Sample:
    """Each array has a place for each block."""

    # A row for each term.
    terms: Floats
    # The share of the block that is content, and how much the block counts.
    truth: Floats
    weight: Floats
    page: NDArray[np.int64]


@dataclass
class Prior:
    """What each weight is expected to be, and how hard it is pulled there."""

    expected: Floats
    pull: Floats


def fit(sample: Sample, prior: Prior) -> Floats:
    """Some labels are abridged, so a page counts for less if a first fit is far from its label."""
    is_chosen = regress(sample, prior) @ sample.terms > -0.3
    shared = np.bincount(sample.page, sample.weight * sample.truth * is_chosen)
    both = np.bincount(sample.page, sample.weight * (sample.truth + is_chosen))
    trust = np.square(2 * shared / np.maximum(both, 1), dtype=np.float32)
    return regress(replace(sample, weight=sample.weight * trust[sample.page]), prior)


def regress(sample: Sample, prior: Prior) -> Floats:
    """The weights, by Newton's method."""
    weights = np.zeros_like(prior.expected)
    for _ in range(20):
        belief = 1 / (1 + np.exp(-weights @ sample.terms))
        scaled = sample.terms * np.sqrt(sample.weight * belief * (1 - belief), dtype=np.float32)
        slope = sample.terms @ (sample.weight * (sample.truth - belief))
        slope -= prior.pull * (weights - prior.expected)
        step = np.linalg.solve(scaled @ scaled.T + np.diag(prior.pull), slope)
        weights += step
        if np.abs(step).max() < 0.01:
            break
    return weights
