import pytest
from hypothesis import given
from hypothesis import strategies as st

from quoth import InputError
from quoth.evaluate import AveAnswer, AveQuestion, Decision, Label, decide, read_ave, read_ave_run, score_ave
from quoth.evaluate.ave import parse_ave
from quoth.evaluate.ave_measures import score_ave_by_kind

Q = '<q id="1" lang="FR"><q_str>Où ?</q_str><a id="1" value="ACCEPTED"><a_str>Sète</a_str><t_str doc="d">À Sète &amp; ailleurs</t_str></a></q>'  # noqa: E501
SELECTED, VALIDATED, REJECTED = Label


def exercise(*questions, text="Who?"):
    """Questions and a run, from each question's (gold, label) pairs."""
    asked = [
        AveQuestion(str(q), text, "en", [AveAnswer(str(a), "", "", "", gold) for a, (gold, _) in enumerate(pairs)])
        for q, pairs in enumerate(questions)
    ]
    run = [
        Decision(str(q), str(a), label, 1) for q, pairs in enumerate(questions) for a, (_, label) in enumerate(pairs)
    ]
    return asked, run


@pytest.mark.parametrize(
    "data",
    [
        Q.encode(),
        f'<?xml version="1.0" encoding="ISO-8859-1"?>\n<!DOCTYPE x SYSTEM "x.dtd"><x>{Q}</x>'.encode("latin-1"),
        f'<?xml version="1.0"?>{Q}'.encode("utf-16"),
    ],
)
def test_any_root_or_none(tmp_path, data):
    (tmp_path / "a.xml").write_bytes(data)
    answer = AveAnswer("1", "Sète", "À Sète & ailleurs", "d", True)
    assert read_ave(tmp_path / "a.xml") == [AveQuestion("1", "Où ?", "fr", [answer])]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'<!DOCTYPE x [<!ENTITY a "aaaa">]><x>&a;{Q}</x>', "not valid XML"),
        (f"{Q}\n<q", "line 2: not valid XML"),
        (Q + Q, "repeats the id '1'"),
        (Q.replace("ACCEPTED", "MAYBE"), "MAYBE"),
        ("<x/>", "no <q>"),
    ],
)
def test_bad_files(text, message):
    with pytest.raises(InputError, match=message):
        parse_ave(text)


@given(st.lists(st.tuples(st.booleans(), st.floats(0, 1))))
def test_one_is_selected_if_any_is_accepted(judged):
    question = AveQuestion("1", "", "", [AveAnswer(str(n), "", "") for n in range(len(judged))])
    selected = [decision.confidence for decision in decide(question, judged) if decision.label is SELECTED]
    assert selected == sorted(confidence for accepted, confidence in judged if accepted)[-1:]


def test_a_run_reads_back(tmp_path):
    decision = Decision("q 1", "50%", SELECTED, 0.25)
    (tmp_path / "run").write_text(f"{decision}\n2 1 ACCEPTED 1\n")
    assert read_ave_run(tmp_path / "run") == [decision, Decision("2", "1", VALIDATED, 1)]


def test_every_measure():
    asked, run = exercise(
        [(True, SELECTED), (False, VALIDATED)],
        [(True, VALIDATED), (False, SELECTED)],
        [(False, REJECTED), (None, REJECTED)],
        [(True, REJECTED)],
    )
    assert list(score_ave(asked, run).values()) == [4, 0.5, 0.6667, 0.5714, 0.25, 0.3333, 0.25, 0.5, 0.3125]
    assert score_ave(asked, [line for line in run if line.label is not REJECTED]) == score_ave(asked, run)


def test_the_published_counts():
    asked, run = exercise(
        [(True, SELECTED), (True, VALIDATED), (False, VALIDATED)],
        *[[(True, SELECTED)]] * 22,
        *[[(True, REJECTED)]] * 29,
        *[[(False, SELECTED)]] * 18,
        *[[(False, REJECTED)]] * 38,
    )
    assert list(score_ave(asked, run).values()) == [108, 0.5581, 0.4528, 0.5, 0.213, 0.4423, 0.3519, 0.5648, 0.2879]
    perfect = [line for q in asked for line in decide(q, [(answer.correct, 1) for answer in q.answers])]
    assert score_ave(asked, perfect)["estimated_qa_performance"] == 0.7311


def test_two_selected_answers_are_refused():
    with pytest.raises(InputError, match="two SELECTED"):
        score_ave(*exercise([(True, SELECTED), (True, SELECTED)]))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("What is a quasar?", "definition"),
        ("When did the bridge open?", "numerical"),
        ("Who built the bridge?", "named_entity"),
        ("Why did the bridge close?", "other"),
    ],
)
def test_kinds(text, kind):
    asked, run = exercise([(True, SELECTED)], text=text)
    assert score_ave_by_kind(asked, run) == {kind: score_ave(asked, run)}
