"""Finds which of a page's blocks its labelled text was taken from."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise

from corpus import words

# A match starts from this many words. One that is commoner than MOST_PLACES is passed over.
SEED = 3
MOST_PLACES = 40


def matched_words(blocks: Sequence[str], expected: str) -> list[tuple[int, int]]:
    """For each block, how many of its words are in the label, and how many it has.

    Each word of the label is matched once, the longest shared runs first. So a heading is told from
    its twin in a table of contents by the words that follow it.
    """
    by_block = [words(block) for block in blocks]
    page, label = [word for block in by_block for word in block], words(expected)
    bounds = [0, *accumulate(map(len, by_block))]
    edges = set(bounds)
    in_page, in_label = bytearray(len(page)), bytearray(len(label))
    for length, start, place in shared_runs(page, label):
        free = [k for k in range(length) if not in_page[start + k] and not in_label[place + k]]
        is_whole_block = start in edges and start + length in edges
        if len(free) > SEED or (len(free) == length and is_whole_block):
            for k in free:
                in_page[start + k] = in_label[place + k] = 1
    match_short_lines(by_block, bounds, expected, in_page, in_label)
    return [(sum(in_page[a:b]), b - a) for a, b in pairwise(bounds)]


def shared_runs(page: list[str], label: list[str]) -> list[tuple[int, int, int]]:
    """The length of each, and its places in the two; the longest first."""
    seeds = defaultdict(list)
    for place in range(len(label) - SEED + 1):
        seeds[tuple(label[place : place + SEED])].append(place)
    runs = []
    for start in range(len(page) - SEED + 1):
        for place in seeds.get(tuple(page[start : start + SEED]), [])[:MOST_PLACES]:
            if start and place and page[start - 1] == label[place - 1]:
                continue
            length, most = SEED, min(len(page) - start, len(label) - place)
            while length < most and page[start + length] == label[place + length]:
                length += 1
            runs.append((length, start, place))
    return sorted(runs, key=lambda run: -run[0])


def match_short_lines(
    by_block: list[list[str]],
    bounds: list[int],
    expected: str,
    in_page: bytearray,
    in_label: bytearray,
) -> None:
    """Gives each line that is still free to an equal block, at best one near a match."""
    free: dict[tuple[str, ...], int] = defaultdict(int)
    place = 0
    for line in map(words, expected.splitlines()):
        free[tuple(line)] += not any(in_label[place : place + len(line)])
        place += len(line)
    nearby = [sum(in_page[max(0, start - 15) : start + 25]) for start in bounds]
    for block in sorted(range(len(by_block)), key=lambda block: -nearby[block]):
        key, start, end = tuple(by_block[block]), bounds[block], bounds[block + 1]
        if free.get(key) and not any(in_page[start:end]):
            free[key] -= 1
            in_page[start:end] = b"\1" * (end - start)
