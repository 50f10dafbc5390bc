"""Races `pleach check` against the Nu checker, and tells how far their errors agree.

    python benches/check.py PLEACH VNU_JAR FOLDER [--messages FILE] [--differences]

The pages in FOLDER are in UTF-8. With --messages, Nu is run only if FILE does not hold its output yet.
"""

import argparse
import bisect
import json
import os
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from urllib.parse import unquote

RUNS = 3
# A comment, a raw text element's start tag with its text, or any other tag.
MARKUP = re.compile(
    r"""<!--.*?-->|(<(script|style)\b[^>]*>).*?(?=</\2)|<[a-z/!?](?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*>""",
    re.DOTALL | re.IGNORECASE,
)


def timed(command: list[str]) -> tuple[subprocess.CompletedProcess[bytes], float]:
    """Runs a command, and gives the CPU time of its whole process."""
    before = os.times()
    result = subprocess.run(command, capture_output=True, check=False)
    after = os.times()
    return result, sum(after[2:4]) - sum(before[2:4])


class Page:
    """Finds the tag, or the text between two tags, that a line and a column are in."""

    def __init__(self, path: Path) -> None:
        self.text = path.read_text(encoding="utf-8-sig")
        self.lines = [0, *(found.end() for found in re.finditer("\n", self.text))]
        self.bounds = [0]
        # Where the start tag of each end tag is, and the reverse, as far as their names tell.
        self.partners: dict[int, int] = {}
        unclosed: dict[str, list[int]] = defaultdict(list)
        for found in MARKUP.finditer(self.text):
            self.bounds += found.span(1 if found[1] else 0)
            if named := re.match(r"<(/?)([^\s/>]+)", found[0]):
                starts, at = unclosed[named[2].lower()], found.start()
                if not named[1]:
                    starts.append(at)
                elif starts:
                    start = starts.pop()
                    self.partners |= {start: at, at: start}

    def element(self, tag: int) -> int:
        """The start tag, for either tag of an element."""
        return min(tag, self.partners.get(tag, tag))

    def tag(self, line: int, column: int, *, in_utf16: bool) -> int:
        start = self.lines[min(line, len(self.lines)) - 1]
        if in_utf16:
            units = self.text[start : start + column].encode("utf-16-le")[: 2 * column]
            column = len(units.decode("utf-16-le", "replace"))
        return self.bounds[bisect.bisect_right(self.bounds, start + max(column, 1) - 1) - 1]


def compare(title: str, nu: set[tuple[str, int]], ours: set[tuple[str, int]]) -> None:
    both = len(nu & ours)
    print(
        f"{title}: both have an error at {both / len(nu | ours):.1%} of the places where either has,"
    )
    print(
        f"  which is {both / len(nu):.1%} of Nu's {len(nu)} and {both / len(ours):.1%} of pleach's {len(ours)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("pleach", "jar", "folder"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--messages", type=Path)
    parser.add_argument("--differences", action="store_true")
    args = parser.parse_args()
    paths = sorted(args.folder.glob("*.html"))
    files, megabytes = list(map(str, paths)), sum(path.stat().st_size for path in paths) / 1e6

    command = [str(args.pleach), "check", "--encoding", "utf-8", "--format", "json", *files]
    ours, our_time = min((timed(command) for _ in range(RUNS)), key=lambda run: run[1])
    print(f"pleach: {our_time:.2f} s of CPU, {megabytes / our_time:.1f} MB/s")
    if args.messages and args.messages.exists():
        output = args.messages.read_bytes()
    else:
        nu, nu_time = timed(["java", "-Xss8m", "-jar", str(args.jar), "--format", "json", *files])
        print(f"Nu: {nu_time:.1f} s of CPU, which is {nu_time / our_time:.0f} times as much")
        output = nu.stderr
        if args.messages:
            args.messages.write_bytes(output)

    pages = {path.name: Page(path) for path in paths}
    found: list[dict[tuple[str, int], list[str]]] = [defaultdict(list), defaultdict(list)]
    given_up: dict[str, int] = {}
    for message in json.loads(output[output.index(b"{") :])["messages"]:
        name = unquote(message["url"].rsplit("/")[-1])
        is_css = message["message"].startswith(("CSS:", "Style rule"))
        if message["type"] == "error" and not is_css and "lastLine" in message and name in pages:
            tag = pages[name].tag(message["lastLine"], message["lastColumn"], in_utf16=True)
            found[0][name, tag].append(message["message"])
            if message.get("subType") == "fatal":
                given_up[name] = tag
    for problem in map(json.loads, ours.stdout.splitlines()):
        name = Path(problem["file"]).name
        tag = pages[name].tag(problem["line"], problem["column"], in_utf16=False)
        is_css = problem["message"].endswith("`@scope`")
        # Nu stops at a fatal error, so the rest of such a page cannot be compared.
        if problem["severity"] == "error" and not is_css and tag <= given_up.get(name, tag):
            found[1][name, tag].append(problem["message"])

    compare("Tag by tag", *map(set, found))
    # Nu puts missing content at the end tag, and says little inside an element that is misplaced.
    hushed = defaultdict(list)
    for (name, tag), messages in found[0].items():
        if any("Suppressing further errors" in message for message in messages):
            hushed[name].append(range(tag + 1, pages[name].partners.get(tag, tag)))
    nu_tags, our_tags = (
        {
            (name, pages[name].element(tag)): messages
            for (name, tag), messages in each.items()
            if not any(tag in inside for inside in hushed[name])
        }
        for each in found
    )
    compare("By element, outside those that Nu passes over", set(nu_tags), set(our_tags))
    for name, tag in sorted(nu_tags.keys() ^ our_tags.keys()) if args.differences else []:
        side = 0 if (name, tag) in nu_tags else 1
        excerpt = pages[name].text[tag : tag + 120]
        print(
            ("Nu", "pleach")[side],
            name,
            (nu_tags, our_tags)[side][name, tag][0],
            repr(excerpt),
            sep="\t",
        )


if __name__ == "__main__":
    main()
