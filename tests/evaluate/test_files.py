import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quoth import InputError
from quoth.evaluate import key_format, read_key, read_known_questions, read_questions, read_run, trec_lines

ANSWERS = "Question 7 \nWho?\nAP900601-0058\nAda OR\nFBIS3-21387\nGrace\n\nQuestion 8\nWhen?\nFT934-1\n1999\n"


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    def write(text, name="file"):
        path = tmp_path_factory.mktemp("files") / name
        path.write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
        return path

    return write


@pytest.mark.parametrize(
    ("text", "name", "identifier"),
    [
        ('{"id": 2, "question": "Who is <b>?"}\n', "q.jsonl.gz", 2),
        ("\r\nWho is <b>?\r\n", "q.txt", "2"),
        ("<top>\n\n<num> Number: 2\n\n<desc> Description:\nWho is\n<b>?\n\n</top>\n", "topics", "2"),
    ],
)
def test_questions(file, text, name, identifier):
    assert read_questions(file(text, name)) == [(identifier, "Who is <b>?")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"id": 1, "question": "Who?"}\n{"id"', "line 2: not valid JSON"),
        ('{"id": 1, "question": "Who?"}\n{"id": "1", "question": "Why?"}', "line 2: the id '1' is already on line 1"),
        ('{"id": 1, "question": " "}', "line 1: the question is empty"),
        ('{"question": "Who?"}', 'line 1: "id" must be'),
        ("Who?\n" + "x" * 2001, "line 2: the question has 2,001 characters"),
        ("<top>\n<num> 1\n<desc> Who?\n</top>\n<top>\n<num> 2\n</top>", "line 5: a topic needs"),
        ("", "there are no questions"),
    ],
)
def test_bad_questions(file, text, message):
    with pytest.raises(InputError, match=f"file: {message}"):
        read_questions(file(text))


def test_key_formats(file):
    texts = {"jsonl": '{"id": 1}', "ave": "<q/>", "answers": ANSWERS, "judgments": "7 d -1 x", "patterns": "7 a b"}
    assert [key_format(file(text)) for text in texts.values()] == list(texts)


def test_answers_and_judgments_join_the_patterns(file):
    (row,) = read_key(file("7 Ada\n7 Grace H\n"), answers=file(ANSWERS), judgments=file("7 d 1 Ada L\n7 e 2 Ada\n"))
    assert (row["patterns"], row["answers"]) == (["Ada", "Grace H"], ["Ada", "Grace"])
    assert row["docs"] == ["AP900601-0058", "FBIS3-21387", "d"]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_key, "1 a\n2 (b", "line 2: .* is not a regular expression"),
        (read_key, "1 a\n2", "line 2: expected qid regex"),
        (read_key, '{"id": 1, "answers": "a"}', "list of strings"),
        (read_run, "1 Q0 d first 1 tag a", "line 1: expected qid Q0"),
        (read_run, '{"id": 1, "answers": ["a"]}', 'line 1: "answers" must be'),
    ],
)
def test_bad_keys_and_runs(file, read, text, message):
    with pytest.raises(InputError, match=message):
        read(file(text))


names = st.text("a é%20\n\t\u2028", min_size=1)
answers = st.fixed_dictionaries({"text": st.text("é \n\x1b\u2028"), "doc": names, "confidence": st.floats(0, 1)})


@given(names, st.lists(answers, min_size=1, max_size=5))
def test_trec_lines_read_back(file, identifier, given_answers):
    text = "\n".join(trec_lines({"id": identifier, "answers": given_answers}, "a tag"))
    assert len(text.splitlines()) == len(given_answers)
    (line,) = read_run(file(text))
    assert (line["id"], [a["doc"] for a in line["answers"]]) == (identifier, [a["doc"] for a in given_answers])
    scores = [answer["confidence"] for answer in line["answers"]]
    assert scores == sorted(set(scores), reverse=True)


def test_json_runs_read_back(file):
    line = {"id": 1, "answers": [{"text": "a\u2028b", "doc": "d", "confidence": 1}]}
    assert read_run(file(json.dumps(line, ensure_ascii=False))) == [line]


def test_plain_questions_need_a_key(tmp_path):
    (tmp_path / "questions").write_text("When does the lease end?")
    with pytest.raises(InputError, match="give a key"):
        read_known_questions(tmp_path / "questions")
