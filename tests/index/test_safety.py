"""Crashes, full disks, and readers and writers at once."""

import json
import os
import shutil
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import quoth
from quoth.index.filters import Filter
from quoth.index.prepared import prepare

DOCUMENTS, PARAGRAPHS = 4, 3


def version(word, documents=DOCUMENTS, paragraphs=PARAGRAPHS):
    def text(doc):
        return "\n\n".join(f"The {word} {doc}x{n} " + "goes on and on " * 9 + "to its end." for n in range(paragraphs))

    return [{"id": str(doc), "text": text(doc)} for doc in range(documents)]


def write(path, records):
    path.write_text("\n".join(map(json.dumps, records)))


def check_whole(docs, *versions):
    """Each document is one of its versions, and searches and counts agree with the stored text."""
    texts = [docs.get(doc).text for doc in docs]
    assert set(texts) <= {record["text"] for records in versions for record in records}
    with docs._view(Filter()) as view:
        counts = view.statistics(["old", "new"])
        for word in ("old", "new"):
            expected = sum(text.count(f"The {word} ") for text in texts)
            found = view.search({word: 1.0}, 10_000)
            assert len(found) == counts.occurrences.get(word, 0) == expected
            assert all(f"The {word} " in passage.text for passage in found)


@pytest.fixture
def updating(tmp_path):
    """An index of old documents, and their file, in which they are now new and one fewer."""
    source = tmp_path / "docs.jsonl"
    write(source, version("old"))
    with quoth.Collection(tmp_path / "index") as docs:
        docs.sync(source)
    write(source, version("new", DOCUMENTS - 1))
    return tmp_path / "index", source


def check_recovery(folder, source, new):
    with quoth.Collection(folder) as docs:
        assert len(docs) >= DOCUMENTS - 1
        check_whole(docs, version("old"), new)
        docs.sync(source)
        check_whole(docs, new)
        assert len(docs) == len(new)


# With its data loaded once, this forks for each line on stdin, syncs, and is killed after that many calls that write.
KILLED = """
    import json, os, pathlib, signal, sys, quoth
    from quoth.index import workers
    from quoth.index.embedded import index, writer
    writer._COMMIT_SECONDS, workers._BATCH_BYTES, workers._MAX_WORKERS = -1, 2000, 1
    if sys.argv[2] == "rebuild":
        index.analyser_fingerprint = lambda: "next"
    quoth.index.prepared.prepare([(next(quoth.formats.read_file(pathlib.Path(sys.argv[1]))), "")])

    def count_down(frame, event, function):
        global left
        if event == "c_call" and function.__name__ in {"commit", "executemany", "delete_documents_by_query", "unlink"}:
            left -= 1
            if left < 0:
                os.kill(os.getpid(), signal.SIGKILL)

    for line in sys.stdin:
        left, folder = json.loads(line)
        if not os.fork():
            sys.setprofile(count_down)
            quoth.Collection(folder).sync(sys.argv[1])
            os._exit(0)
        print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""


@pytest.mark.parametrize(("job", "step"), [("update", 1), ("rebuild", 4)])
def test_killed_at_any_moment(updating, python, job, step):
    original, source = updating
    process = python(KILLED, source, job)
    for moment in range(0, 1000, step):
        folder = shutil.copytree(original, original.with_name(str(moment)))
        print(json.dumps([moment, str(folder)]), file=process.stdin, flush=True)
        status = int(process.stdout.readline())
        assert status in (0, -signal.SIGKILL)
        check_recovery(folder, source, version("new", DOCUMENTS - 1))
        if status == 0:
            break
    assert 12 < moment < 900


def test_a_full_disk(updating, python):
    original, source = updating
    new = version("new", 12, 60)
    write(source, new)
    script = """
        import resource, sys, quoth
        for limit in sys.argv[3:]:
            resource.setrlimit(resource.RLIMIT_FSIZE, (int(limit), resource.RLIM_INFINITY))
            try:
                quoth.Collection(f"{sys.argv[1]}{limit}").sync(sys.argv[2])
            except quoth.QuothError as error:
                print(error)
    """
    limits = [0, 500, 5000, 40_000, 100_000]
    for limit in limits:
        shutil.copytree(original, f"{original}{limit}")
    out, err = python(script, original, source, *limits).communicate()
    assert (len(out.splitlines()), err) == (len(limits), "")
    for limit in limits:
        check_recovery(f"{original}{limit}", source, new)


def test_an_interrupted_sync_goes_on_from_its_last_commit(tmp_path, monkeypatch):
    monkeypatch.setattr("quoth.index.embedded.writer._COMMIT_SECONDS", -1)
    monkeypatch.setattr("quoth.index.workers._BATCH_BYTES", 1)
    monkeypatch.setattr("quoth.index.workers._MAX_WORKERS", 1)
    write(tmp_path / "docs.jsonl", version("new", 12))
    docs = quoth.Collection(tmp_path / "index")

    def interrupt(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        docs.sync(tmp_path / "docs.jsonl", progress=interrupt)
    kept, prepared = set(docs), []
    monkeypatch.setattr("quoth.index.workers.prepare", lambda batch: prepared.extend(batch) or prepare(batch))
    docs.sync(tmp_path / "docs.jsonl")
    assert kept and {document.id for document, _ in prepared} == set(docs) - kept and len(docs) == 12


def test_during_another_process_s_write_readers_go_on_and_a_second_writer_is_told(updating, python):
    folder, source = updating
    script = """
        import sys, quoth
        quoth.Collection(sys.argv[1]).sync(sys.argv[2], progress=lambda done, total: done and input("writing\\n"))
    """
    earlier, process = quoth.Collection(folder), python(script, folder, source)
    assert process.stdout.readline() == "writing\n"
    for docs in (earlier, quoth.Collection(folder)):
        check_whole(docs, version("old"))
    with pytest.raises(quoth.IndexBusyError, match="another process is writing"):
        earlier.remove("0")
    with earlier._view(Filter()) as view:
        assert process.communicate("\n" * 9)[1] == ""
        assert len(view.search({"old": 1.0}, 99)) == DOCUMENTS * PARAGRAPHS
    check_whole(earlier, version("new"))


@pytest.mark.parametrize("writer", ["memory", "thread", "process"])
def test_readers_always_see_one_version(tmp_path, python, writer):
    docs, is_done = quoth.Collection(None if writer == "memory" else tmp_path), threading.Event()
    docs.add(version("old"))
    versions = [version("new"), version("old")] * 8

    def read():
        while not is_done.wait(0.001):
            with docs._view(Filter()) as view:
                (word,) = view.statistics(["old", "new"]).occurrences
                passages = view.search({"old": 1.0, "new": 1.0}, 99)
            assert [f"The {word} " in passage.text for passage in passages] == [True] * DOCUMENTS * PARAGRAPHS

    with ThreadPoolExecutor() as threads:
        readers = [threads.submit(read) for _ in range(2)]
        try:
            if writer == "process":
                script = "import json, sys, quoth; list(map(quoth.Collection(sys.argv[1]).add, json.load(sys.stdin)))"
                assert python(script, tmp_path).communicate(json.dumps(versions)) == ("", "")
            else:
                list(threads.map(docs.add, versions))
        finally:
            is_done.set()
    for reader in readers:
        reader.result()


WORKERS = """
    import functools, os, sys, time, quoth
    from quoth.index import workers
    workers.usable_cores, workers._BATCH_BYTES = lambda: 2, 1
"""


def test_a_script_with_no_main_guard_indexes_in_workers_from_a_thread(tmp_path, python):
    script = f"""{WORKERS}
    import threading
    print("started")
    docs = quoth.Collection()
    thread = threading.Thread(target=docs.add, args=[{version("new")}])
    thread.start()
    thread.join()
    print(len(docs), os.times().children_user > 0)
    """
    (tmp_path / "script.py").write_text("if True:" + script)
    launch = "import os, sys; os.execv(sys.executable, [sys.executable, sys.argv[1]])"
    from_file, from_stdin = python(launch, tmp_path / "script.py"), python(launch, "-")
    expected = f"started\n{DOCUMENTS} True\n", ""
    assert from_stdin.communicate("if True:" + script) == from_file.communicate() == expected


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("moment", ["starting", "working"])
def test_stopping_leaves_no_worker_and_prints_nothing(python, stop, moment):
    script = f"""{WORKERS}
    def tasks():
        yield from ["print('stray')", "import time; time.sleep(600)", "import time; time.sleep(600)"]
        time.sleep({0.02 if moment == "starting" else 1})
        print("now", flush=True)
        yield "pass"
    try:
        list(workers.in_workers(functools.partial(max, key=exec), tasks(), len))
    except KeyboardInterrupt:
        pass
    """
    process = python(script)
    assert process.stdout.readline() == "now\n"
    os.killpg(process.pid, stop)
    # Workers share the script's stderr, which ends only once they all have.
    assert process.communicate(timeout=30) == ("", "")


@pytest.mark.parametrize(
    ("task", "error", "message"),
    [("import os; os._exit(1)", quoth.QuothError, "worker died"), ("1 / 0", ZeroDivisionError, "division")],
)
def test_a_worker_s_failure_reaches_the_caller(monkeypatch, task, error, message):
    monkeypatch.setattr("quoth.index.workers.usable_cores", lambda: 2)
    monkeypatch.setattr("quoth.index.workers._BATCH_BYTES", 1)
    with pytest.raises(error, match=message):
        list(quoth.index.workers.in_workers(partial(max, key=exec), [task] * 3, len))
