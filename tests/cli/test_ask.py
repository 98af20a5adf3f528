"""The real command, in a process of its own."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import quoth

ROOT = Path(__file__).parents[2]
QUOTH = [sys.executable, "-m", "quoth"]
QUESTION = "When does the lease end?"


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("NO_COLOR", raising=False)


def run(*arguments, stdin=""):
    return subprocess.run([*QUOTH, *map(str, arguments)], input=stdin, capture_output=True, text=True, cwd=ROOT)


def on_terminal(*arguments):
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    process = subprocess.Popen([*QUOTH, *map(str, arguments)], stdout=theirs, stderr=theirs, cwd=ROOT)
    os.close(theirs)
    shown = b""
    with os.fdopen(ours, "rb", buffering=0) as terminal, suppress(OSError):  # how a closed terminal ends on Linux
        while chunk := terminal.read(4096):
            shown += chunk
    assert process.wait() == 0
    return shown.decode()


def test_shows_answer_confidence_quote_and_source_and_is_quiet_when_piped():
    done = run("ask", QUESTION, "examples")
    answer, quote, source = done.stdout.splitlines()[:3]
    assert (done.returncode, done.stderr) == (0, "")
    assert answer.startswith("30 June 2031  (confidence ")
    assert "ends on [30 June 2031]." in quote
    assert source == "  — examples/en/lease.md, Term and rent"


def test_answers_from_the_given_paths_only():
    assert json.loads(run("ask", QUESTION, "examples", "--json").stdout)["answer"]["text"] == "30 June 2031"
    done = run("ask", QUESTION, "examples/fr", "--json")
    assert (done.returncode, json.loads(done.stdout)["answer"]) == (0, None)


def test_a_filter_that_leaves_nothing_is_mentioned():
    assert "--where" in run("ask", QUESTION, "examples", "--where", "sit=west", "--system", "multitext").stdout


def test_a_terminal_gets_colour_and_progress_unless_told_otherwise(monkeypatch):
    shown = on_terminal("ask", QUESTION, "examples")
    assert "Indexing" in shown
    assert "\x1b[32m" in shown
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in on_terminal("ask", QUESTION, "examples")


@pytest.mark.parametrize("options", [[], ["--json"], ["--explain"]])
def test_control_characters_never_reach_the_terminal(tmp_path, options):
    record = {"id": "a\x1b[2J", "title": "b\x07", "text": "The \x1b]0;x\x07lease \x9b\u202e ends on 30 June 2031."}
    (tmp_path / "docs.jsonl").write_text(json.dumps(record))
    shown = run("ask", QUESTION, tmp_path / "docs.jsonl", *options).stdout
    assert "30 June 2031" in shown
    assert not set(shown) & set("\x1b\x07\x9b\u202e")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ask", QUESTION, "nowhere"], "nowhere"),
        (["ask", QUESTION, "--index", "nowhere"], "no index at nowhere"),
        (["ask", QUESTION], "PATH"),
        (["ask", *QUESTION.split(), "examples"], "in quotes"),
        (["ask", "examples", QUESTION], "comes first"),
        (["score", "/dev/stdin", "README.md"], "--format"),
        (["ask", "", "examples"], "empty"),
        (["ask", "why " * 600, "examples"], "2,000"),
        (["ask", QUESTION, "examples", "--where", "site"], "KEY=VALUE"),
        (["ask", QUESTION, "examples", "--effort", "extreme"], "thorough"),
        (["index", "examples/en", "--index", "examples/fr"], "not a Quoth index"),
    ],
)
def test_wrong_input_is_one_line_and_exit_2(arguments, cause):
    done = run(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
    assert not (ROOT / "nowhere").exists()


@pytest.mark.parametrize("line", ["{broken", '{"id": "memo", "text": "Again."}'])
def test_a_bad_line_is_placed_and_loses_nothing(tmp_path, line):
    source, index = tmp_path / "docs.jsonl", tmp_path / "index"
    source.write_text('{"id": "memo", "text": "The lease ends on 30 June 2031."}\n')
    assert run("index", source, "--index", index).returncode == 0
    source.write_text(f'{{"id": "memo", "text": "Changed."}}\n{line}\n')
    done = run("index", source, "--index", index)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "docs.jsonl: line 2" in done.stderr
    assert run("ask", QUESTION, "--index", index).stdout.startswith("30 June 2031")


def test_without_a_question_it_prompts():
    lines = run("ask", "examples", "--json", stdin=f"{QUESTION}\n\nWho founded Tern Cycles?\n").stdout.splitlines()
    assert [json.loads(line)["answer"]["text"] for line in lines] == ["30 June 2031", "Imogen Achterberg"]


def test_ctrl_c_and_a_closed_pipe_leave_no_traceback():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    for stop in ("interrupt", "close"):
        with subprocess.Popen([*QUOTH, "ask", "examples", "--json"], **pipes, text=True, cwd=ROOT) as process:
            print(QUESTION, file=process.stdin, flush=True)
            assert "30 June 2031" in process.stdout.readline()  # all that it writes, so it is still running
            if stop == "interrupt":
                process.send_signal(signal.SIGINT)
            else:
                process.stdout.close()
                print(QUESTION, file=process.stdin, flush=True)
            assert process.wait(30) == (-signal.SIGINT if stop == "interrupt" else 1)
            assert not process.stderr.read().strip()


@pytest.mark.parametrize("module", ["quoth", "onnxruntime"])
def test_ctrl_c_during_an_import_says_nothing(python, module):
    process = python(f"""
        import signal, sys, _quoth_command
        sys.addaudithook(lambda event, of: event == "import" and of[0] == {module!r} and signal.raise_signal(2))
        sys.argv[1:] = ["validate", "When?", "In 2031", "--text", "When? In 2031."]
        _quoth_command.main()
    """)
    assert (process.communicate(timeout=60), process.returncode) == (("", ""), -signal.SIGINT)


def test_ctrl_c_at_the_prompt_gives_the_terminal_back():
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    ours, theirs = pty.openpty()
    before = termios.tcgetattr(theirs)
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    with subprocess.Popen([*QUOTH, "ask", "examples"], **streams, cwd=ROOT) as process:
        shown = b""
        while b"? " not in shown:
            shown += os.read(ours, 4096)
        while process.poll() is None:  # Python overlooks a signal that comes just before it waits for a key
            process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)
    assert termios.tcgetattr(theirs) == before
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize("line", ["ask examples <&-", "annotate - <&-", "annotate today >&-"])
def test_a_closed_stream_acts_as_the_null_device(line):
    done = subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *QUOTH], capture_output=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_batch_may_come_down_a_pipe():
    line = json.dumps({"question": QUESTION, "answer": "2031", "passage": "The lease ends in 2031."})
    assert json.loads(run("validate", "--batch", "/dev/stdin", stdin=line).stdout)["verdict"] == "supported"


def test_remove_takes_a_path_and_names_an_unknown_id_as_given(tmp_path):
    run("index", "examples/en", "--index", tmp_path / "index")
    assert "the id 'memo'" in run("remove", "memo", "--index", tmp_path / "index").stderr
    run("remove", "examples/en/lease.md", "--index", tmp_path / "index")
    with quoth.Collection(tmp_path / "index") as docs:
        assert [Path(doc).name for doc in docs] == ["handbook.md"]


def test_cache_is_listed_and_cleared():
    run("ask", QUESTION, "examples", "--system", "prodicos")
    assert "for examples in" in run("cache").stdout
    assert "Cleared" in run("cache", "clear").stdout
    assert run("cache").stdout == "The cache is empty.\n"


def test_the_list_of_commands_cuts_none_short():
    assert "..." not in run("--help").stdout.partition("Commands:")[2]


def test_version_and_completion(monkeypatch):
    assert run("--version").stdout == f"quoth {quoth.__version__}\n"
    for name, value in {"_QUOTH_COMPLETE": "bash_complete", "COMP_WORDS": "quoth val", "COMP_CWORD": "1"}.items():
        monkeypatch.setenv(name, value)
    assert run().stdout.strip() == "plain,validate"
