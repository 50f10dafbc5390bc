"""Times `pleach lsp` from a keystroke to its diagnostics, and from a keystroke to its completions.

    python benches/lsp.py PLEACH FOLDER

Each page in FOLDER that has at least 400 KB is cut or repeated to 500 KB, and read as HTML and as
Jinja. A generated page and a generated template, which are all tags, follow. The time is that
of the processor in all the server's threads, as Linux counts it.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

SIZE = 500_000
RUNS = 15
ROW = (
    '<tr class="tea"><td><a href="/teas/{0}">Tea {0}</a></td><td><img src="/{0}.png" alt=""></td>'
    '<td><input type="number" name="n{0}" min="0" aria-label="Cups"></td></tr>\n'
)
COMMON = ("div", "img", "script")
# What is typed before the completions are asked for.
TYPED = {"element": "<", "attribute": "<input ", "value": '<input type="'}


class Server:
    def __init__(self, pleach: str, uri: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([pleach, "lsp"], stdin=pipe, stdout=pipe)
        self.uri, self.version = uri, 0
        self.send({"id": 0, "method": "initialize", "params": {"capabilities": {}}})
        self.receive()

    def send(self, *messages: dict[str, Any]) -> None:
        assert self.process.stdin
        for message in messages:
            body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        length = int(self.process.stdout.readline().split()[1])
        return json.loads(self.process.stdout.read(length + 2))

    def milliseconds(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(each.read_text().split()[0]) for each in threads) / 1e6

    def last_element(self, text: str) -> int:
        """Where the last element of a few common names starts."""
        asked = {"textDocument": {"uri": self.uri}}
        self.send({"id": 1, "method": "textDocument/documentSymbol", "params": asked})
        *_, last = (it for it in self.receive()["result"] if it["name"].startswith(COMMON))
        start, lines = last["location"]["range"]["start"], text.split("\n")
        units = lines[start["line"]].encode("utf-16-le")[: 2 * start["character"]]
        return sum(len(it) + 1 for it in lines[: start["line"]]) + len(units.decode("utf-16-le"))

    def type(self, text: str, cursor: int | None = None) -> float:
        """The time for a new text's diagnostics, and with a cursor for its completions too."""
        self.version += 1
        document = {"uri": self.uri, "version": self.version}
        before = self.milliseconds()
        if self.version == 1:
            opened = {"textDocument": document | {"languageId": "html", "text": text}}
            self.send({"method": "textDocument/didOpen", "params": opened})
        else:
            changed = {"textDocument": document, "contentChanges": [{"text": text}]}
            self.send({"method": "textDocument/didChange", "params": changed})
        found = self.receive()["params"]["diagnostics"]
        assert not any(each["message"].startswith("not checked") for each in found)
        if cursor is not None:
            lines = text[:cursor].split("\n")
            position = {
                "line": len(lines) - 1,
                "character": len(lines[-1].encode("utf-16-le")) // 2,
            }
            asked = {"textDocument": document, "position": position}
            self.send({"id": 1, "method": "textDocument/completion", "params": asked})
            assert self.receive()["result"], "nothing was offered"
        return self.milliseconds() - before


def pages(folder: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(folder.glob("*.html")):
        if path.stat().st_size >= SIZE * 0.8:
            text = path.read_text(encoding="utf-8-sig").replace("\r", "")
            text = (text * 2).encode()[:SIZE].decode(errors="ignore")
            yield path.name, text
            yield f"{path.stem:.36}.j2", text
    rows = "".join(map(ROW.format, range(SIZE // len(ROW))))[:SIZE].rpartition("\n")[0]
    head = "<!DOCTYPE html><html lang=en><title>Teas</title>"
    table = f"{head}<table>\n{rows}\n</table>"
    yield "all tags", table
    template = table.replace(head, "").replace(
        ">Tea ", ">{% if a %}{{ a }}{% else %}Tea{% endif %} "
    )
    yield "all tags.j2", template[:SIZE].rpartition("\n")[0] + "</table>"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pleach")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    print(
        f"Milliseconds, as the median of {RUNS}. A completion includes the diagnostics before it."
    )
    print(f"{'':40}", *(f"{title:>11}" for title in ["opening", "diagnostics", *TYPED]))
    with tempfile.TemporaryDirectory() as folder:
        for name, text in pages(arguments.folder):
            server = Server(arguments.pleach, (Path(folder) / name).as_uri())
            times = [server.type(text), statistics.median(server.type(text) for _ in range(RUNS))]
            at = server.last_element(text)
            for typed in TYPED.values():
                edited, cursor = text[:at] + typed + text[at:], at + len(typed)
                times.append(statistics.median(server.type(edited, cursor) for _ in range(RUNS)))
            print(f"{name:40.40}", *(f"{time:11.1f}" for time in times))
            server.process.communicate()


if __name__ == "__main__":
    main()
