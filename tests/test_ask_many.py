"""Long lists of questions, which classic systems answer in worker processes."""

from pathlib import Path

import pytest

import quoth

QUESTIONS = ["When does the lease end?", "Who founded Tern Cycles?", "Qui dirige l'atelier ?", "Why do zebras migrate?"]


@pytest.fixture
def docs(tmp_path, monkeypatch):
    monkeypatch.setattr("quoth.collection.usable_cores", lambda: 2)
    with quoth.Collection(tmp_path / "index") as collection:
        collection.sync(Path(__file__).parents[1] / "examples")
        yield collection


@pytest.mark.parametrize("system", ["prodicos", quoth.MultiText(depth=1)])
def test_workers_give_the_same_results_in_order(docs, system, monkeypatch):
    options = {"system": system, "where": {"path": Path(__file__).parents[1] / "examples" / "en"}}
    expected = [docs.ask(question, **options) for question in QUESTIONS]
    monkeypatch.setattr(docs, "ask", None)  # so that this process cannot answer
    assert list(docs.ask_many(QUESTIONS * 50, **options)) == expected * 50


def test_a_wrong_question_fails_in_its_turn(docs):
    results = docs.ask_many([QUESTIONS[0], " ", *QUESTIONS * 50], system="multitext")
    assert next(results).question == QUESTIONS[0]
    with pytest.raises(quoth.InputError, match="empty"):
        next(results)


def test_a_system_of_ones_own_stays_in_this_process(docs):
    class Own(quoth.MultiText):
        """No worker could import it."""

    assert len(list(docs.ask_many(QUESTIONS * 50, system=Own()))) == 200
