import json

import pytest
from click.testing import CliRunner

import quoth
from quoth.cli import commands

PEOPLE = {"clip": "Johan Vaaler", "lamp": "Mary Smith", "kite": "Paul Brown"}


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)))


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classic") / "index"
    with quoth.Collection(folder) as collection:
        collection.add(
            {"id": thing, "text": f"Peter Jones said one day, after a long lunch, that {name} invented the {thing}."}
            for thing, name in PEOPLE.items()
        )
    return folder


@pytest.fixture
def questions(tmp_path):
    records = [{"id": t, "question": f"Who invented the {t}?", "answers": [name]} for t, name in PEOPLE.items()]
    path = tmp_path / "questions.jsonl"
    path.write_text("\n".join(map(json.dumps, records)))
    return path


def test_parameters_reach_the_system(index):
    options = ["--system", "multitext", "--depth", 1, "--width", 50, "--json"]
    result = json.loads(run("ask", "Who invented the clip?", "--index", index, *options).stdout)
    assert [candidate["text"] for candidate in result["candidates"]] == ["Johan Vaaler"]


def test_trained_weights_are_used_in_a_run(index, questions, tmp_path):
    path = tmp_path / "weights.json"
    weights = json.loads(run("train-ansel", questions, "--index", index, "--output", path).stdout)
    assert weights["avgdst"] < 0

    def first_line():
        options = ["--system", "predictive", "--weights", path, "--format", "trec"]
        return run("run", questions, "--index", index, *options).stdout.splitlines()[0]

    assert first_line().endswith("predictive Johan Vaaler")
    path.write_text(json.dumps(weights | {"avgdst": 5}))
    assert first_line().endswith("predictive Peter Jones")


@pytest.mark.parametrize("options", [["--depth", 3], ["--system", "prodicos", "--width", 100]])
def test_a_parameter_of_another_system_is_refused(index, options):
    result = run("ask", "Who?", "--index", index, *options)
    assert result.exit_code == 2
    assert "does not apply" in result.stderr


def test_weights_must_be_json(index, questions):
    result = run("ask", "Who?", "--index", index, "--system", "predictive", "--weights", questions)
    assert result.exit_code == 2
    assert "is not JSON" in result.stderr
