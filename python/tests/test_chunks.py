"""Chunks, and the options of Markdown."""

from pathlib import Path

import pytest

import pleach

PAGE = "<title>Notes</title><h1 id=t>Tea</h1><p>Warm the <a href=u>pot</a>.\nAdd <img src=i>tea."


def test_a_chunk_cites_its_source(tmp_path: Path) -> None:
    path = tmp_path / "tea.html"
    path.write_text(PAGE)
    first, second = pleach.parse(path, url="https://e.test/").chunks(26, images=False)
    assert first == {
        "file": str(path),
        "url": "https://e.test/",
        "title": "Notes",
        "headings": ["Tea"],
        "anchor": "t",
        "line": 1,
        "text": "# Tea\n\nWarm the [pot](u).",
    }
    assert (second["line"], second["text"]) == (2, "Add tea.")


def test_only_markdown_and_text_have_chunks() -> None:
    doc = pleach.parse(PAGE)
    assert [chunk["text"] for chunk in doc.chunks(99, "text")] == ["Tea\n\nWarm the pot. Add tea."]
    with pytest.raises(pleach.Error, match="only Markdown and text"):
        doc.chunks(99, "html")


def test_markdown_with_front_matter_and_only_words() -> None:
    written = pleach.parse(PAGE).render("markdown", links=False, images=False, front_matter=True)
    assert written == '---\ntitle: "Notes"\n---\n\n# Tea\n\nWarm the pot. Add tea.\n'
