"""Draws the output of `html speed` as an SVG bar chart, from standard input to standard output."""

import re
import sys

# The benchmark's name for each bar, and the chart's.
BARS = {
    "pleach": "pleach",
    "pleach as a stream of bytes": "pleach, as a stream",
    "astral-tl": "astral-tl (not the browser's tree)",
    "lol-html": "lol-html (no tree)",
    "lexbor": "lexbor",
    "html5ever": "html5ever",
}
WIDTH, LEFT, LONGEST, TOP, PITCH = 680, 230, 350, 44, 28


def main() -> None:
    found = re.findall(r"^  (\S.*?) +([\d.]+) MB/s", sys.stdin.read(), re.MULTILINE)
    speeds = {name: float(speed) for name, speed in found if name in BARS}
    if speeds.keys() != BARS.keys():
        sys.exit("chart.py: the input is not the output of `html speed`")
    print(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" '
        f'height="{TOP + PITCH * len(BARS) + 8}" font-family="sans-serif" font-size="14">\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n'
        '<text x="12" y="26" font-weight="bold">Parsing real pages: speed relative to lexbor</text>'
    )
    for place, name in enumerate(sorted(speeds, key=lambda name: -speeds[name])):
        top, length = TOP + PITCH * place, round(LONGEST * speeds[name] / max(speeds.values()))
        colour = "#2e7d32" if name.startswith("pleach") else "#9e9e9e"
        ratio = speeds[name] / speeds["lexbor"]
        print(
            f'<text x="{LEFT - 8}" y="{top + 15}" text-anchor="end">{BARS[name]}</text>\n'
            f'<rect x="{LEFT}" y="{top}" width="{length}" height="20" fill="{colour}"/>\n'
            f'<text x="{LEFT + length + 6}" y="{top + 15}">{ratio:.1f}</text>'
        )
    print("</svg>")


if __name__ == "__main__":
    main()
