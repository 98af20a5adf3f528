import gzip
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import quoth
from quoth.ingest.vanished import vanished
from quoth.ingest.walk import File, Walk


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "files").mkdir()
    return tmp_path / "files"


@pytest.fixture
def docs():
    return quoth.Collection()


def write(path, text="The tower opened in 1901."):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def lines(path, **texts):
    return write(path, "\n".join(json.dumps({"id": doc, "text": text}) for doc, text in texts.items()))


def outcomes(report):
    return {Path(file.path).name: file.outcome for file in report}


def texts(docs):
    return {Path(doc).name: docs.get(doc).text for doc in docs}


def test_only_what_changed_under_the_given_paths_changes(docs, folder):
    for name in ("same.txt", "edited.txt", "touched.txt", "sub/gone.txt", "../files2/other.txt"):
        write(folder / name, "One.")
    docs.sync(folder, folder / "sub", folder / "../files2")
    docs.add([{"id": "memo", "text": "Mine."}])
    write(folder / "edited.txt", "Two.")
    write(folder / "new.txt", "New.")
    (folder / "touched.txt").touch()
    shutil.rmtree(folder / "sub")
    shutil.rmtree(folder / "../files2")
    report = docs.sync(folder)
    assert str(report) == "1 added, 1 updated, 2 unchanged, 1 removed"
    assert texts(docs) == {
        **dict.fromkeys(["same.txt", "touched.txt", "other.txt"], "One."),
        "edited.txt": "Two.",
        "new.txt": "New.",
        "memo": "Mine.",
    }


def test_unchanged_files_are_not_read(docs, folder, monkeypatch):
    write(folder / "a.txt")
    write(folder / "bad.docx")
    lines(folder / "b.jsonl", x="One.")
    time.sleep(0.05)  # a file as young as the clock's tick is always read again
    docs.sync(folder)
    monkeypatch.setattr(Path, "open", None)
    assert outcomes(docs.sync(folder)) == {"a.txt": "unchanged", "b.jsonl": "unchanged", "bad.docx": "failed"}


def test_an_edit_that_keeps_size_and_time_is_seen(docs, folder):
    file = write(folder / "a.txt", "One.")
    for text in ("Two.", "Six.", "Ten.", ""):
        docs.sync(folder)
        before = file.stat()
        write(file, text)
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
        docs.sync(folder)
        assert texts(docs) == {"a.txt": text}


def test_a_removed_document_comes_back_with_the_next_sync(docs, folder):
    file = write(folder / "a.txt")
    lines(folder / "b.jsonl", x="One.")
    time.sleep(0.05)
    docs.sync(folder)
    docs.remove(str(file), "x")
    docs.sync(folder)
    assert len(docs) == 2


def test_a_missing_source_deletes_nothing(docs, folder):
    write(folder / "a.txt")
    docs.sync(folder)
    shutil.rmtree(folder)
    with pytest.raises(quoth.InputError, match="No such file"):
        docs.sync(folder)
    assert len(docs) == 1


def test_unreadable_files_and_folders_delete_nothing(tmp_path, folder):
    locked = [write(folder / "a.txt"), write(folder / "sub/b.txt").parent, lines(folder / "c.jsonl", x="One.")]
    docs = quoth.Collection(tmp_path / "index")
    docs.sync(folder)
    command = [sys.executable, "-m", "quoth", "index", folder, "--index", tmp_path / "index"]
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("root ignores permissions, and setpriv is missing")
        command = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", *command]
    for path in locked:
        path.chmod(0)
    run = subprocess.run(command, capture_output=True, text=True)
    for path in locked:
        path.chmod(0o700)
    assert (run.returncode, run.stderr.count("Permission denied"), len(docs)) == (2, 3, 3)
    assert str(docs.sync(folder)) == "3 unchanged"


@pytest.mark.parametrize(
    ("survivor", "is_mount_point_left", "is_unplugged"),
    [(None, True, True), ("here", True, True), ("here", False, True), ("drive", True, False)],
)
def test_files_that_went_with_their_drive(folder, survivor, is_mount_point_left, is_unplugged):
    """The device in a stamp stands in for a drive. One that still has a file merely got a new number."""
    devices = {"here": folder.stat().st_dev, "drive": folder.stat().st_dev + 1}
    gone, kept = str(folder / "usb" / "sub" / "a.txt"), str(folder / "b.txt")
    stamps, found = {gone: str(devices["drive"])}, Walk([str(folder)])
    if is_mount_point_left:
        (folder / "usb").mkdir()
    if survivor:
        stamps[kept], found.files[kept] = str(devices[survivor]), File(str(write(Path(kept))), 1, "", "")
    if is_unplugged:
        with pytest.raises(quoth.InputError, match="on a drive that is no longer"):
            vanished(found, stamps)
    else:
        assert vanished(found, stamps) == [gone]


def test_emptying_a_folder_empties_the_index(docs, folder):
    file = write(folder / "a.txt")
    docs.sync(folder)
    file.unlink()
    assert (str(docs.sync(folder)), len(docs)) == ("1 removed", 0)


def test_hidden_files_links_loops_and_the_index_itself_are_left_out(tmp_path, folder):
    for name in ("a.txt", ".hidden.txt", ".git/b.txt", "~$lock.docx", "../outside/c.txt"):
        write(folder / name)
    links = {"twin.txt": "a.txt", "loop": ".", "self.txt": "self.txt", "broken.txt": "no", "peek.txt": ".hidden.txt"}
    for name, target in {**links, "out": "../outside", "out.txt": "../outside/c.txt"}.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe.txt")
    docs = quoth.Collection(folder / "index")
    assert outcomes(docs.sync(folder)) == {"a.txt": "added", "out": "skipped", "out.txt": "skipped"}
    (tmp_path / "alias").symlink_to(folder)
    assert outcomes(docs.sync(tmp_path / "alias"))["a.txt"] == "unchanged"
    assert outcomes(docs.sync(folder / ".hidden.txt")) == {".hidden.txt": "added"}
    docs.sync(folder)
    assert list(docs) == [str(folder / ".hidden.txt"), str(folder / "a.txt")]


def test_a_file_that_becomes_a_folder_or_a_link_is_removed(docs, folder):
    files = [write(folder / name) for name in ("a.txt", "b.txt", "c.txt")]
    docs.sync(folder)
    for file in files:
        file.unlink()
    write(files[0] / "inner.txt")
    files[1].symlink_to(files[0] / "inner.txt")
    files[2].symlink_to(files[2])
    docs.sync(folder)
    assert list(texts(docs)) == ["inner.txt"]


def test_awkward_file_names(docs, folder):
    names = ["é.txt", "e\u0301 2.txt", "A B.TXT", "100%_*?[x].md", "quo'te\".txt", "line\nbreak.txt", "-x.txt", "😀.md"]
    for name in [*names, "x" * 250 + ".txt", os.fsdecode(b"caf\xe9.txt"), os.fsdecode(b"d\xe9/a.txt"), "photo.png"]:
        write(folder / name)
    report = docs.sync(folder)
    assert str(report) == "9 added, 1 skipped, 2 failed"
    assert set(names) < set(texts(docs)) and json.dumps(report.to_dict(), ensure_ascii=False).encode()
    shutil.rmtree(folder)
    folder.mkdir()
    assert str(docs.sync(folder)) == "9 removed"


@pytest.mark.parametrize("path", ["", None, b"bytes", "a\0b", "~no-such-user/x", "x" * 5000, os.devnull])
def test_a_bad_path_is_an_input_error(docs, path):
    with pytest.raises(quoth.InputError):
        docs.sync(path)


def test_a_bad_file_keeps_its_old_version_and_stops_nothing(docs, folder):
    write(folder / "a.txt", "One.")
    docs.sync(folder)
    write(folder / "a.txt", "\0\1\2")
    write(folder / "b.txt", "Two.")
    assert outcomes(docs.sync(folder)) == {"a.txt": "failed", "b.txt": "added"}
    assert texts(docs) == {"a.txt": "One.", "b.txt": "Two."}
    with pytest.raises(quoth.SyncError, match=r"a\.txt"):
        docs.sync(folder / "a.txt")


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ('{"id": "z", "text": ', "line 2: not valid JSON"),
        ('{"id": "z"}', 'line 2: "text" is missing'),
        ('{"id": "x", "text": "Again."}', "line 2: the id 'x' is repeated from line 1"),
        ('{"id": "memo", "text": "Again."}', "line 2: the id 'memo' is taken by a document that was added"),
    ],
)
def test_a_bad_line_changes_nothing_of_its_collection(docs, folder, last, message):
    docs.sync(lines(folder / "a.jsonl", x="One.", y="Two."))
    docs.add([{"id": "memo", "text": "Mine."}])
    write(folder / "a.jsonl", '{"id": "x", "text": "Changed."}\n' + last)
    write(folder / "b.txt", "Fine.")
    for _ in range(2):
        with pytest.raises(quoth.SyncError, match=rf"a\.jsonl: {message}"):
            docs.sync(folder)
        assert texts(docs) == {"x": "One.", "y": "Two.", "memo": "Mine.", "b.txt": "Fine."}


def test_a_collection_that_is_cut_short_changes_nothing(docs, folder):
    packed = gzip.compress(b"".join(b'{"id": %d, "text": "One."}\n' % number for number in range(99)))
    (folder / "a.jsonl.gz").write_bytes(packed)
    docs.sync(folder)
    (folder / "a.jsonl.gz").write_bytes(packed[:-20])
    with pytest.raises(quoth.SyncError, match="cut short"):
        docs.sync(folder)
    assert len(docs) == 99


@pytest.mark.parametrize(("owner", "taker"), ["ab", "ba"])
@pytest.mark.parametrize("then", ["untouched", "edited", "broken"])
def test_a_collection_cannot_take_an_id_that_another_keeps(docs, folder, owner, taker, then):
    file = lines(folder / f"{owner}.jsonl", x="Mine.")
    time.sleep(0.05)
    docs.sync(folder)
    lines(folder / f"{taker}.jsonl", x="Taken.")
    if then != "untouched":
        write(file, file.read_text() + ("\n" if then == "edited" else "\n{"))
    with pytest.raises(quoth.SyncError):
        docs.sync(folder)
    assert texts(docs) == {"x": "Mine."}


def test_documents_move_between_collections(docs, folder):
    lines(folder / "a.jsonl", x="One.")
    lines(folder / "b.jsonl", y="Two.")
    docs.sync(folder)
    lines(folder / "a.jsonl", y="Two.")
    lines(folder / "b.jsonl", x="Changed.").rename(folder / "c.jsonl")
    assert outcomes(docs.sync(folder)) == {"a.jsonl": "updated", "b.jsonl": "removed", "c.jsonl": "added"}
    assert texts(docs) == {"x": "Changed.", "y": "Two."}
    (folder / "a.jsonl").unlink()
    docs.sync(folder)
    assert list(docs) == ["x"]


def test_a_file_and_a_record_cannot_share_an_id(docs, tmp_path, folder):
    file = write(folder / "a.txt", "File.")
    collection = lines(tmp_path / "b.jsonl", **{str(file): "Record."})
    with pytest.raises(quoth.SyncError, match="is taken"):
        quoth.Collection().sync(file, collection)
    docs.sync(collection)
    assert "is taken by" in docs.sync(folder).failed[0].message
    assert texts(docs) == {"a.txt": "Record."}


def test_a_stated_language_applies_to_files_that_were_synced_without_it(docs, folder):
    file = write(folder / "a.txt")
    docs.sync(folder)
    assert outcomes(docs.sync(folder, language="fr")) == {"a.txt": "updated"}
    assert docs.get(str(file)).language == "fr"


def test_progress_rises_to_its_total(docs, folder):
    write(folder / "a.txt")
    lines(folder / "b.jsonl", x="One.", y="Two.")
    calls = []
    docs.sync(folder, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls) and calls[0][0] == 0 and calls[-1] == (33, 33)


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache with XDG_CACHE_HOME")
def test_the_cache_is_private_and_can_be_listed_and_cleared(tmp_path, folder, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "cache" / "quoth").mkdir(0o755, parents=True)
    file = write(folder / "a.txt")
    for paths in ([folder], [folder / ".", folder], [file]):
        with quoth.Collection.cached(*paths) as docs:
            docs.sync(*paths)
    entries = quoth.cache_entries()
    assert sorted(entry.paths for entry in entries) == [[str(folder)], [str(file)]]
    for path in (tmp_path / "cache" / "quoth", *(Path(entry.folder) for entry in entries)):
        assert path.stat().st_mode & 0o077 == 0
    assert quoth.clear_cache() == entries
    assert not any(path.is_file() for path in (tmp_path / "cache").rglob("*"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(file))
    with pytest.raises(quoth.QuothError, match="use --index"):
        quoth.Collection.cached(folder)


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.html", "a.jsonl"])
def test_a_file_that_may_be_utf8_with_a_stray_byte_is_named_with_the_line(docs, folder, name, caplog):
    for outcome in ("added", "updated"):
        data = f'{{"id": "a", "text": "été"}}\n{{"id": "b", "text": "{outcome}?"}}'.encode().replace(b"?", b"\xa0")
        (folder / name).write_bytes(data)
        (file,) = docs.sync(folder)
        assert file.outcome == outcome
        assert file.message.startswith(f"{folder / name}: line 2 is not valid UTF-8, so all of it was read as Windows")
    assert not caplog.text


def test_a_new_way_of_reading_files_reads_them_again(docs, folder, monkeypatch):
    write(folder / "a.txt")
    time.sleep(0.03)  # past the clock's tick, within which a file is always read again
    docs.sync(folder)
    monkeypatch.setattr("quoth.formats.text._title", lambda _: "Tower")
    assert str(docs.sync(folder)) == "1 unchanged"
    monkeypatch.setattr(sys.modules["quoth.ingest.sync"], "formats_fingerprint", lambda: "next")
    assert str(docs.sync(folder)) == "1 updated"


@pytest.mark.parametrize("is_renamed", [True, False])
def test_a_change_of_case_where_names_ignore_it(folder, is_renamed):
    """A hard link stands in for the old spelling, which still opens the file but is no longer listed."""
    old, new = folder / "été.txt", write(folder / "ÉTÉ.txt")
    if not old.exists():
        old.hardlink_to(new) if is_renamed else write(old)
    found = Walk([str(folder)], {str(new): File(str(new), 1, "", "")})
    assert vanished(found, {str(old): ""}) == ([str(old)] if old.samefile(new) else [])


def test_files_that_only_have_a_collection_s_suffix_stop_nothing(docs, folder):
    write(folder / "a.txt"), write(folder / "log.jsonl", '{"level": "info"}'), write(folder / "book.sgml", "<book>")
    assert outcomes(docs.sync(folder)) == {"a.txt": "added", "log.jsonl": "failed", "book.sgml": "failed"}
    with pytest.raises(quoth.SyncError, match="line 1"):
        docs.sync(folder / "log.jsonl")
