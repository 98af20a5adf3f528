"""Opening, refusing and repairing an index's folder."""

import shutil
import sqlite3
from contextlib import closing

import pytest

import quoth
from quoth.index.embedded import index as embedded
from quoth.index.filters import Filter

RECORDS = [
    {"id": "a", "text": "The tower opened in 1901.\n\nIt is tall.", "title": "Tower", "meta": {"site": "west"}},
    {"id": "b", "text": "La tour a ouvert en 1950.", "date": "1951"},
    {"id": "blank", "text": " \n"},
]


@pytest.fixture
def folder(tmp_path):
    with quoth.Collection(tmp_path / "index ?#%é") as docs:
        docs.add(RECORDS)
    return tmp_path / "index ?#%é"


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def everything(docs):
    with docs._view(Filter()) as view:
        counts = view.statistics(["tower", "tour", "1901"])
    answer = docs.ask("When did the tower open?", system="predictive", where={"site": "west"})
    assert answer.candidates[0].text == "1901"
    return [docs.get(doc) for doc in docs], counts, answer


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"notes.txt": "mine"}, "not a Quoth index and is not empty"),
        ({"meta.json": "{}", "documents.db": ""}, "not a Quoth index and is not empty"),
        ({"quoth-index.json": '{"format": 2}', "documents.db": "new"}, "newer Quoth"),
        ({"quoth-index.json": "[]"}, "cannot be read"),
    ],
)
def test_other_folders_are_refused_untouched(tmp_path, files, message):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    before = contents(tmp_path)
    with pytest.raises(quoth.InputError, match=message):
        quoth.Collection(tmp_path)
    assert contents(tmp_path) == before


def test_files_and_missing_indexes_are_refused(tmp_path):
    (tmp_path / "file").write_text("mine")
    for location in ("file", "file/index"):
        with pytest.raises(quoth.InputError, match="is a file"):
            quoth.Collection(tmp_path / location)
    with pytest.raises(quoth.InputError, match="no index"):
        quoth.Collection(tmp_path / "missing", create=False)
    assert contents(tmp_path) == {tmp_path / "file": b"mine"}


def test_only_its_owner_can_enter_a_new_index(folder):
    assert folder.stat().st_mode & 0o077 == 0


def test_a_changed_analyser_rebuilds_once(folder, monkeypatch):
    expected, searches = everything(quoth.Collection(folder)), [*folder.glob("search-*")]
    with closing(sqlite3.connect(folder / "documents.db")) as database, database:
        database.execute("UPDATE terms SET occurrences = 99")
    monkeypatch.setattr(embedded, "analyser_fingerprint", lambda: "next")
    for _ in range(2):
        assert everything(quoth.Collection(folder)) == expected
        searches += folder.glob("search-*")
    assert searches[0] != searches[1] and searches[1:] == [searches[1]] * 2


@pytest.mark.parametrize("pattern", ["meta.json", "*.idx", "*.term", "*.fast", "*.fieldnorm"])
@pytest.mark.parametrize("damage", ["delete", "truncate", "empty"])
def test_a_damaged_search_index_is_rebuilt(folder, pattern, damage, capfd):
    with quoth.Collection(folder) as docs:
        expected = everything(docs)
    for file in folder.glob(f"search-*/{pattern}"):
        data = file.read_bytes()
        file.unlink()
        if damage != "delete":
            file.write_bytes(data[: len(data) // 2] if damage == "truncate" else b"")
    assert everything(quoth.Collection(folder)) == expected
    assert capfd.readouterr().err == ""


def test_a_search_index_that_is_lost_while_open_or_restored_from_an_old_copy_is_rebuilt(folder, tmp_path, found):
    docs = quoth.Collection(folder)
    shutil.rmtree(next(folder.glob("search-*")))
    docs.add([{"id": "c", "text": "A second tower."}])
    assert found(docs, "tower") == [("a", 0), ("c", 0)]
    search = next(folder.glob("search-*"))
    shutil.copytree(search, tmp_path / "old")
    docs.add([{"id": "d", "text": "A third tower."}])
    shutil.rmtree(search)
    (tmp_path / "old").rename(search)
    assert len(found(quoth.Collection(folder), "tower")) == 3


@pytest.mark.parametrize("damage", [None, b"not a database" * 99])
def test_a_lost_or_damaged_store_is_an_error_not_an_empty_index(folder, damage):
    (folder / "documents.db").write_bytes(damage) if damage else (folder / "documents.db").unlink()
    with pytest.raises(quoth.QuothError, match="the index"):
        quoth.Collection(folder)


def test_a_read_only_index_can_be_asked_but_not_written(folder, python):
    before = contents(folder)
    for path in [folder, *before]:
        path.chmod(0o500)
    script = """
        import sys, quoth
        docs = quoth.Collection(sys.argv[1])
        print(docs.ask("When did the tower open?", system="predictive").candidates[0].text, len(docs))
        docs.remove("a")
    """
    out, err = python(script, folder, unprivileged=True).communicate()
    assert out == "1901 3\n" and err.endswith("is read-only\n")
    assert contents(folder) == before
    for path in [folder, *before]:
        path.chmod(0o700)


def test_several_processes_can_create_one_index_at_once(tmp_path, python):
    script = """
        import os, sys, quoth
        print(flush=True)
        for folder in sys.stdin:
            quoth.Collection(folder.strip(), wait=True).add([{"id": os.getpid(), "text": ""}])
            print("done", flush=True)
    """
    processes = [python(script) for _ in range(3)]
    assert [process.stdout.readline() for process in processes] == ["\n"] * 3
    for attempt in range(8):
        for process in processes:
            print(tmp_path / str(attempt), file=process.stdin, flush=True)
        for process in processes:
            assert process.stdout.readline() == "done\n", process.stderr.read()
        assert len(quoth.Collection(tmp_path / str(attempt))) == 3


def test_an_open_collection_follows_an_index_that_is_deleted_and_made_again(folder, found):
    docs = quoth.Collection(folder)
    assert found(docs, "tower") == [("a", 0)]
    shutil.rmtree(folder)
    with pytest.raises(quoth.QuothError, match="can no longer be opened"):
        len(docs)
    with quoth.Collection(folder) as again:
        again.add([{"id": "b", "text": "No more."}, {"id": "new", "text": "Another tower."}])
    assert (found(docs, "tower"), list(docs)) == ([("new", 0)], ["b", "new"])


def test_interrupted_rebuilds_do_not_pile_up(folder, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(embedded, "analyser_fingerprint", lambda: "next")
    monkeypatch.setattr(embedded, "prepare_all", interrupt)
    for _ in range(3):
        with pytest.raises(KeyboardInterrupt):
            quoth.Collection(folder)
    assert len([*folder.glob("search-*")]) == 2
