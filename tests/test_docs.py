"""Run every `python` and `console` example in the README and the manual."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PERCENTAGE = re.compile(r"\d+%")
WEAK_CANDIDATES = re.compile(r"(?<=Rejected candidates: ).*")


def examples(kind):
    return [
        pytest.param(block, id=f"{page.name}-{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL), 1
        )
    ]


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    """A scratch copy of the files that the examples name."""
    for folder in ("examples", "docs/samples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pytest.mark.parametrize("code", examples("python"))
def test_python_examples_run(code):
    exec(code, {})


@pytest.mark.parametrize("session", examples("console"))
def test_console_examples_print_what_the_page_shows(session):
    """Confidences may move by a few points from one processor to another, and so reorder the weak candidates."""
    for command, shown in re.findall(r"^\$ (?:uv run )?(.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
        printed = subprocess.run(command, shell=True, capture_output=True, text=True, check=True).stdout
        printed, shown = (WEAK_CANDIDATES.sub("", text) for text in (printed, shown))
        assert PERCENTAGE.sub("", printed).strip() == PERCENTAGE.sub("", shown).strip()
        figures = [[int(found[:-1]) for found in PERCENTAGE.findall(text)] for text in (printed, shown)]
        assert figures[0] == pytest.approx(figures[1], abs=8)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []
