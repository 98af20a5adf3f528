import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quoth.reader import MODEL, Reader, load_reader, sessions

TEXT = "😀 To Kill a Mockingbird is a novel by Harper Lee, published in 1960."


def read(question, text, title="", keep=None):
    reader = load_reader()
    return reader.read(reader.skim(reader.prompt(question), title, text), keep)


def test_finds_the_span_in_code_points():
    for keep in (None, 0.3, 1):
        odds, start, end = read("Who wrote To Kill a Mockingbird?", TEXT, keep=keep).spans[0]
        assert (TEXT[start:end].strip(), odds > 0) == ("Harper Lee", True)


@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=30))
def test_offsets_hold_after_any_text(before):
    reader, text = load_reader(), f"{before} Harper"
    offsets = reader.skim(reader.prompt("Who?"), "", text).offsets
    assert offsets == sorted(offsets)
    assert "".join(text[start:end] for start, end in offsets).split()[-1] == "Harper"


def test_keep_changes_what_is_read():
    assert len({read("Who wrote it?", f"{TEXT} " * 4, keep=keep).odds for keep in (0.3, None, 1)}) == 3


def test_no_answer_stands_at_zero():
    assert read("How tall is Mont Blanc?", TEXT).odds < 0 < read("When was the novel published?", TEXT).odds


def test_overlong_input_is_cut_to_the_model_s_limit():
    reading = read("why " * 500, "x=1;" * 1000, "title " * 100)
    assert all(end <= 4000 for _, _, end in reading.spans)
    assert read("Who?", "\u200b").spans == []


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_process_forked_after_a_question_answers_and_exits():
    script = """
import os, signal, quoth
def ask():
    print(quoth.ask("Who built it?", ["It was built by Ada Marsh."]).answer.text, flush=True)
ask()
if child := os.fork():
    print(os.waitpid(child, 0)[1])
else:
    signal.alarm(60)
    ask()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["Ada Marsh", "Ada Marsh", "0"]


def test_scores_do_not_depend_on_the_number_of_cores(monkeypatch):
    readings = []
    for cores in (1, 3):
        monkeypatch.setattr(sessions, "usable_cores", lambda cores=cores: cores)
        reader = Reader(MODEL)
        readings.append(reader.read(reader.skim(reader.prompt("Who wrote it?"), "Novels", f"{TEXT} " * 8)))
    assert readings[0] == readings[1]
