import json

import pytest
from click.testing import CliRunner

import quoth
from quoth.cli import commands

EMMA = "Emma was written by Jane Austen."
ASKED = "Who wrote Emma?"


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def index(tmp_path):
    with quoth.Collection(tmp_path / "index") as docs:
        docs.add([{"id": "emma", "text": EMMA}])
    return tmp_path / "index"


def test_a_verdict_is_shown_with_its_quotation():
    output = run("validate", ASKED, "Dickens", "--text", EMMA).stdout
    assert output.startswith("Contradicted")
    assert "[Jane Austen]" in output


@pytest.mark.parametrize("answer", ["-5%", "-12 h", "- Austen", "-- Austen"])
def test_an_answer_may_start_with_a_dash(answer):
    expected = quoth.validate(ASKED, answer, ["-" + EMMA]).to_dict()
    assert json.loads(run("validate", "--text", "-" + EMMA, ASKED, answer, "--json").stdout) == expected


def test_options_are_still_checked_beside_a_dash():
    assert "Did you mean '--effort'" in run("validate", ASKED, "-5%", "--efort", "fast").stderr
    assert run("validate", ASKED, "-5%", "-h").stdout.startswith("Usage")
    assert run("validate", "--text", EMMA, "--", ASKED, "--json").stdout.startswith(("Contradicted", "Unsupported"))


def test_an_index_given_as_a_path_is_pointed_out(index):
    assert f"--index {index}" in run("validate", ASKED, "Austen", index).stderr


def test_json_from_an_index(index):
    assert json.loads(run("validate", ASKED, "Austen", "--index", index, "--json").stdout)["verdict"] == "supported"


def test_a_date_for_the_passages():
    output = run("validate", "Who won in 2020?", "Ann Lee", "--text", "Ann Lee won.", "--date", "2011").stdout
    assert "Unsupported: the passage is about 2011" in output


def test_a_batch_uses_its_own_passages_or_the_index(tmp_path, index):
    rows = [
        {"id": "a", "question": ASKED, "answer": "Dickens", "passage": EMMA},
        {"question": ASKED, "answer": "Austen", "passages": ["It rains.", EMMA]},
        {"question": ASKED, "answer": "Austen"},
    ]
    batch = tmp_path / "batch.jsonl"
    batch.write_text("\n".join(map(json.dumps, rows)))
    lines = map(json.loads, run("validate", "--batch", batch, "--index", index).stdout.splitlines())
    assert [(line["id"], line["verdict"]) for line in lines] == [
        ("a", "contradicted"),
        (2, "supported"),
        (3, "supported"),
    ]
    with pytest.raises(quoth.InputError, match='line 3: it has no "passage"'):
        run("validate", "--batch", batch)


@pytest.mark.parametrize("system", ["quoth", "prodicos"])
def test_an_ave_file_becomes_a_run(tmp_path, system):
    answers = "".join(
        f'<a id="{number}" value=""><a_str>{answer}</a_str><t_str doc="d">{EMMA}</t_str></a>'
        for number, answer in enumerate(["Dickens", "Jane Austen", "Jane Austen", ""])
    )
    (tmp_path / "ave.xml").write_text(f'<q id="1" lang="EN"><q_str>{ASKED}</q_str>{answers}</q>')
    lines = run("validate", "--ave", tmp_path / "ave.xml", "--system", system).stdout.splitlines()
    assert [line.split()[2] for line in lines] == ["REJECTED", "SELECTED", "VALIDATED", "REJECTED"]


@pytest.mark.parametrize(
    "arguments", [[], [ASKED, "Austen"], [ASKED, "Austen", "docs", "--text", EMMA], ["--date", "2020"]]
)
def test_wrong_usage(arguments):
    assert run("validate", *arguments).exit_code == 2


def test_choose(index):
    arguments = ["choose", ASKED, "--index", index, "--option", "Dickens", "--option", "Austen"]
    assert "> Austen" in run(*arguments).stdout
    assert json.loads(run(*arguments, "--json").stdout)["option"] == 1
