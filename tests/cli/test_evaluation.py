"""The commands run, score, experiment, annotate and analyze."""

import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import quoth
from quoth.cli import commands

EXAMPLES = Path(__file__).parents[2] / "docs" / "samples" / "evaluation"
TOPICS, PATTERNS = EXAMPLES / "topics", EXAMPLES / "patterns"


def output(*arguments, stdin=None):
    result = CliRunner().invoke(commands, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evaluation") / "index"
    output("index", EXAMPLES / "news.sgml", "--index", folder)
    return folder


@pytest.mark.parametrize("form", [["--jobs", 1], ["--format", "trec"], ["--format", "trec", "--bytes", 50]])
def test_a_run_is_scored(index, tmp_path, form):
    (tmp_path / "run").write_text(output("run", TOPICS, "--index", index, *form), encoding="utf-8")
    measures = json.loads(output("score", PATTERNS, tmp_path / "run", "--judgments", EXAMPLES / "judgments", "--json"))
    assert (measures["n"], measures["strict"]["mrr"]) == (3, 1)


def test_a_run_has_a_line_for_every_question_in_order(index, tmp_path):
    (tmp_path / "questions").write_text("Who founded Tern Cycles?\nWhy do zebras migrate?\n" * 8)
    lines = [json.loads(line) for line in output("run", tmp_path / "questions", "--index", index).splitlines()]
    assert [line["id"] for line in lines] == [str(number) for number in range(1, 17)]
    assert [(line["answered"], line["reason"]) for line in lines] == [(True, None), (False, "no_passage")] * 8


def test_questions_are_checked_before_the_index_is_opened(tmp_path):
    (tmp_path / "questions").write_text('{"id": 1, "question": "Who?"}\n{"id": 2}\n')
    with pytest.raises(quoth.InputError, match='line 2: "question" is missing'):
        output("run", tmp_path / "questions", "--index", tmp_path / "missing")


def test_ave_is_detected():
    measures = json.loads(output("score", EXAMPLES / "ave.xml", EXAMPLES / "ave.run", "--json"))
    assert (measures["precision"], measures["by_kind"]["numerical"]["qa_rej_accuracy"]) == (0.5, 1)


def test_experiment(index, tmp_path):
    grid = ["--depths", "1,2", "--widths", "250,4", "--plot", tmp_path / "plot.png", "--json"]
    cells = json.loads(output("experiment", TOPICS, "--index", index, "--key", PATTERNS, *grid))
    assert [(cell["depth"], cell["width"]) for cell in cells] == [(1, 4), (1, 250), (2, 4), (2, 250)]
    assert cells[2]["mrr"] < cells[3]["mrr"]
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_a_plot_needs_its_extra(index, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(quoth.MissingExtraError, match="plot"):
        output("experiment", TOPICS, "--index", index, "--plot", "plot.png")


def test_annotate():
    text = "On 3 May \x1b<b> the World Health Organization (WHO) met."
    shown = output("annotate", text, "--date", "2021-06-30")
    assert "[3 May](date 2021-05-03) \ufffd<b>" in shown
    assert "WHO = World Health Organization" in shown
    first = json.loads(output("annotate", "-", "--date", "2021-06-30", "--json", stdin=text))[0]
    assert first == {"start": 3, "end": 8, "type": "date", "value": "2021-05-03"}
    root = ElementTree.fromstring(output("annotate", text, "--format", "xml"))
    assert "".join(root.itertext()) == text.replace("\x1b", "\ufffd")


def test_analyze():
    question = "Quand Abagelard de Paris est-il né ?"
    assert json.loads(output("analyze", question, "--json"))["focus"] == "Abagelard de Paris"
    assert "QUAND" in output("analyze", question)
