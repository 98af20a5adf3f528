"""What the commands say of the files that they leave out."""

import pytest
from click.testing import CliRunner

from quoth.cli import commands

ASK = ["ask", "When does the lease end?", "docs", "--system", "multitext"]


@pytest.fixture
def docs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "lease.txt").write_text("The lease ends on 30 June 2031.")
    return tmp_path / "docs"


def notices(*arguments):
    result = CliRunner().invoke(commands, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stderr.splitlines()


def test_skipped_files_share_a_line(docs):
    assert notices(*ASK) == []
    (docs / "a.jpg").touch()
    assert notices(*ASK) == ["quoth: skipped docs/a.jpg: unsupported format (.jpg)"]
    (docs / "b.jpg").touch()
    assert notices(*ASK) == ["quoth: skipped 2 files, such as docs/a.jpg: unsupported format (.jpg)"]
    assert len(notices("index", "docs", "--index", "index")) == 2


def test_each_failed_file_is_named(docs):
    for name in ("a.docx", "b.docx"):
        (docs / name).write_text("not a zip file")
    assert [line.split(": ")[1] for line in notices(*ASK)] == ["docs/a.docx", "docs/b.docx"]
