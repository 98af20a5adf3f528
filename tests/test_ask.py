"""The default system, with the real model."""

import dataclasses
import json
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import quoth
from quoth.reader import MODEL

EXAMPLES = Path(__file__).parents[1] / "examples"
LEASE = "The lease ends on 30 June 2031."


@pytest.fixture(scope="module")
def docs():
    with quoth.Collection() as collection:
        collection.sync(EXAMPLES)
        yield collection


@pytest.mark.parametrize("effort", quoth.Effort)
@pytest.mark.parametrize(
    ("question", "answer", "language"),
    [
        ("When does the lease end?", "30 June 2031", "en"),
        ("who founded tern cycles", "Imogen Achterberg", "en"),
        ("WHO FOUNDED TERN CYCLES?", "Imogen Achterberg", "en"),
        ("How much does the Gannet weigh?", "31 kg", "en"),
        ("What does FAR stand for?", "Final Assembly Review", "en"),
        ("Qui dirige l’atelier de Nantes ?", "Maëlle Kerbrat", "fr"),
        ("combien de velos l'equipe a livre la premiere annee", "412", "fr"),
        (unicodedata.normalize("NFD", "Quel budget le conseil a-t-il voté\u00a0?"), "48 000 euros", "fr"),
    ],
)
def test_answers_and_cites(docs, question, answer, language, effort):
    result = docs.ask(question, effort=effort)
    assert (result.answer.text, result.language, result.reason) == (answer, language, None)
    assert result.answer is result.candidates[0]
    evidence = result.answer.evidence[0]
    assert docs.get(evidence.doc).text[evidence.start : evidence.end] == answer == evidence.split_quote()[1]


def test_candidates_carry_type_and_value(docs):
    rent, end = docs.ask("What is the annual rent?").answer, docs.ask("When does the lease end?").answer
    assert (rent.type, rent.value) == ("money", {"number": 27500, "unit": "GBP"})
    assert (end.type, end.value) == ("date", "2031-06-30")
    assert end.evidence[0].quote == "The lease began on 1 July 2021 and ends on 30 June 2031."


@pytest.mark.parametrize(
    "question",
    [
        "Who insures the workshop?",
        "What is the capital of Peru?",
        "When was Imogen Achterberg born?",
        "Qui a fabriqué la batterie ?",
        "Qui dirige l'atelier de Lyon ?",
    ],
)
def test_abstains_when_the_documents_do_not_say(docs, question):
    result = docs.ask(question)
    assert result.answer is None
    assert result.reason in ("not_stated", "no_passage")


@pytest.mark.parametrize(
    ("question", "text", "other_text", "answer"),
    [
        ("What is the price of a bicycle?", "The annual fee is $120.", "A bicycle costs $120.", "$120"),
        ("How many does Osprey Air employ?", "Kestrel Air employs 2,300.", "Osprey Air employs 2,300.", "2,300"),
        ("Who signed the lease?", "Ann Lee did not sign the lease.", "Ann Lee not only signed the lease.", "Ann Lee"),
        ("Qui a signé le bail ?", "Luc Morel n’a pas signé le bail.", "Luc Morel a signé le bail.", "Luc Morel"),
        ("What was the turnover in 2022?", "Turnover was £2m in 2025.", "Turnover was £2m in 2022.", "£2m"),
        (
            "Qui dirigeait l'usine en 2022 ?",
            "Luc Morel dirigeait l'usine en 2019.",
            "Luc Morel dirige l'usine depuis 2019.",
            "Luc Morel",
        ),
        ("Who did not sign?", "The lease runs for a year.", "Ann Lee did not sign the lease.", "Ann Lee"),
    ],
)
def test_no_answer_off_topic_about_a_namesake_or_another_year_or_against_a_negation(question, text, other_text, answer):
    assert quoth.ask(question, [text]).answer is None
    assert quoth.ask(question, [other_text]).answer.text == answer


def test_an_abstention_still_lists_its_candidates(docs):
    result = docs.ask("Who insures the workshop?")
    assert result.candidates
    assert "workshop" in result.closest.quote


@pytest.mark.parametrize(
    ("question", "reason", "closest"),
    [
        ("Is the landlord responsible for the roof?", "yes_no", "roof"),
        ("Est-ce que la batterie craint le gel ?", "yes_no", "gel"),
        ("How much heavier is the Gannet than the Petrel?", "arithmetic", "kg"),
    ],
)
def test_no_stray_span_where_no_quotation_can_answer(docs, question, reason, closest):
    result = docs.ask(question)
    assert (result.answer, result.reason, result.candidates) == (None, reason, [])
    assert closest in result.closest.quote


def test_empty_tiny_and_uniform_collections():
    with quoth.Collection() as docs:
        assert docs.ask("When does the lease end?").reason == "empty_collection"
        docs.add([{"id": "memo", "text": LEASE}])
        assert docs.ask("When does the lease end?").answer.text == "30 June 2031"
        docs.add([{"id": f"note-{n}", "text": f"Clause {n} of the lease concerns parking."} for n in range(40)])
        assert docs.ask("When does the lease end?").answer.text == "30 June 2031"
    assert quoth.ask("When does the lease end?", []).reason == "empty_collection"
    assert quoth.ask("When does the lease end?", ["", " \n"]).reason == "empty_collection"


@pytest.mark.parametrize("question", ["???", "Who is it?", "😀", "lease " * 333])
def test_odd_questions_get_an_ordinary_result(docs, question):
    assert docs.ask(question).question == question
    assert quoth.ask(question, [LEASE]).question == question


def test_a_question_with_no_content_word_gets_no_answer():
    assert quoth.ask("Who is it?", [LEASE]).reason == "no_passage"


def test_agreement_raises_confidence_and_copies_do_not():
    question = "Who designed the footbridge?"
    first = "The footbridge, a project led by Ada Marsh, opened in May."
    second = "Ada Marsh drew up the plans for the footbridge while living in Hull."
    alone = quoth.ask(question, [first]).candidates[0]
    copied = quoth.ask(question, [first, first, first]).candidates[0]
    reworded = quoth.ask(question, [first, first.replace("opened", "opened early")]).candidates[0]
    agreed = quoth.ask(question, [first, second]).candidates[0]
    assert alone.text == copied.text == agreed.text == "Ada Marsh"
    assert copied.confidence == alone.confidence < agreed.confidence
    assert reworded.confidence < agreed.confidence
    assert [evidence.doc for evidence in copied.evidence] == ["0", "1", "2"]


def test_equal_values_merge_and_keep_their_sources():
    texts = ["La chaîne a commencé à émettre le 30 mai 1989.", "Les émissions de la chaîne ont commencé le 30/05/1989."]
    result = quoth.ask("Quand la chaîne a-t-elle commencé à émettre ?", texts)
    assert result.answer.value == "1989-05-30"
    assert {evidence.doc for evidence in result.answer.evidence} == {"0", "1"}
    assert all(other.value != "1989-05-30" for other in result.candidates[1:])


def test_a_translation_is_quoted_in_the_language_of_the_question():
    texts = ["Corel joined the Debian project on 21 April 1999.", "Corel a rejoint le projet Debian le 21 avril 1999."]
    assert "avril" in quoth.ask("Quand Corel a-t-elle rejoint Debian ?", texts).answer.text
    assert "April" in quoth.ask("When did Corel join Debian?", texts).answer.text


def test_an_acronym_s_meaning_follows_the_question():
    knee = ["The anterior cruciate ligament (ACL) steadies the knee.", "She tore her anterior cruciate ligament (ACL)."]
    texts = [*knee, "In networking, an access control list (ACL) filters packets."]
    assert quoth.ask("What does ACL stand for in networking?", texts).answer.text == "access control list"


def test_a_figure_comes_without_the_question_s_own_words():
    answer = quoth.ask("How tall is the tower?", ["The tower is 300 metres tall."]).answer
    assert (answer.text, answer.value) == ("300 metres", {"number": 300, "unit": "m"})


def test_a_time_comes_with_its_hour():
    assert "noon" in quoth.ask("what time will the board meet", ["The board will meet tomorrow at noon."]).answer.text


def test_an_answer_holds_no_code_fence(tmp_path):
    (tmp_path / "notes.md").write_text("To list the connected boards, run:\n\n```sh\nflashkit scan\n```\n")
    with quoth.Collection() as docs:
        docs.sync(tmp_path)
        candidates = docs.ask("How do I list the connected boards?").candidates
    assert candidates[0].text == "flashkit scan"
    assert not any(candidate.text.startswith("sh") for candidate in candidates)


def test_a_list_keeps_every_item_that_is_quoted():
    answer = quoth.ask("Which languages does Nadia speak?", ["Nadia speaks English, Polish, Spanish."]).answer
    assert answer.items == ["English", "Polish", "Spanish"]


def test_a_list_is_returned_whole():
    answer = quoth.ask("Which countries border Andorra?", ["Andorra is bordered by France and Spain."]).answer
    assert (answer.text, answer.items) == ("France and Spain", ["France", "Spain"])


def test_finds_an_answer_deep_in_a_long_text():
    filler = "The committee met again and discussed the weather at some length. " * 3000
    assert quoth.ask("When does the lease end?", [f"{filler}{LEASE} {filler}"]).answer.text == "30 June 2031"


def test_fragments_fit_their_size(docs):
    fragments = docs.ask("Qui dirige l'atelier de Nantes ?", fragment_bytes=50).candidates
    assert "Maëlle Kerbrat" in fragments[0].text
    assert all(len(fragment.text.encode()) <= 50 for fragment in fragments)


def test_explains_each_stage(docs):
    result = docs.ask("When does the lease end?", explain=True)
    assert [step.stage for step in result.steps] == ["analyze", "query", "retrieve", "extract", "select"]
    assert json.loads(json.dumps(result.to_dict()))["answer"]["type"] == "date"


def test_results_are_frozen(docs):
    with pytest.raises(dataclasses.FrozenInstanceError):
        docs.ask("When does the lease end?").answer.text = "never"


def test_threads_get_the_same_answers(tmp_path):
    questions = ["When does the lease end?", "Who founded Tern Cycles?", "Combien dure une charge complète ?"] * 4
    with quoth.Collection(tmp_path / "index") as docs, ThreadPoolExecutor(6) as threads:
        docs.sync(EXAMPLES)
        assert list(threads.map(docs.ask, questions)) == list(docs.ask_many(questions)) == [*map(docs.ask, questions)]


@pytest.mark.parametrize(
    ("question", "options", "cause"),
    [
        (" ", {}, "empty"),
        ("a" * 2001, {}, "2,000"),
        (None, {}, "string"),
        ("When?", {"effort": "extreme"}, "fast, normal, thorough"),
        ("When?", {"system": "watson"}, "multitext"),
        ("When?", {"language": "de"}, "en or fr"),
    ],
)
def test_bad_input_names_its_cause(docs, question, options, cause):
    with pytest.raises(quoth.InputError, match=cause):
        docs.ask(question, **options)


def test_another_reader_folder(tmp_path):
    with pytest.raises(quoth.InputError, match=r"skim\.onnx"):
        quoth.ask("When does the lease end?", [LEASE], reader=tmp_path)
    for name in ("skim.onnx", "read.onnx", "tokenizer.json"):
        (tmp_path / name).symlink_to(MODEL / name)
    assert quoth.ask("When does the lease end?", [LEASE], reader=tmp_path).answer.text == "30 June 2031"


awkward = st.text(
    st.sampled_from(list("ab Z9.,()\"'’«»\n\r\t\x00\x1b\u00a0\u202f\u0301\u00ad\u200d\u202e\ufeffﬁİßœ😀𝔘中ع")),
    max_size=30,
)


@given(awkward, awkward, awkward, st.sampled_from(["NFC", "NFD"]))
def test_evidence_offsets_hold_over_awkward_unicode(before, inside, after, form):
    text = unicodedata.normalize(form, f"{before} L'école {inside} a été fondée par Zoé Müller en 1901. {after}")
    with quoth.Collection() as docs:
        docs.add([{"id": "text", "text": text}])
        candidates = docs.ask("Qui a fondé l'école ?").candidates
        assert docs.get("text").text == text
    assert candidates
    for candidate in candidates:
        first = candidate.evidence[0]
        assert text[first.start : first.end] == candidate.text == candidate.text.strip()
        assert text[first.quote_start :].startswith(first.quote)
        assert not text[first.end - 1 : first.end + 1].isalpha() or first.end == len(text)


def test_indexing_and_asking_open_no_connection(tmp_path):
    """The audit hook sees Python's sockets, and the table of descriptors those of compiled libraries."""
    script = f"""
import os, sys
opened = []
sys.addaudithook(lambda event, _: event.startswith("socket.") and opened.append(event))
import quoth
docs = quoth.Collection({str(tmp_path / "index")!r})
docs.sync({str(EXAMPLES)!r})
print(docs.ask("When does the lease end?").answer.text)
if os.path.isdir("/proc/self/fd"):
    links = [os.path.realpath(f"/proc/self/fd/{{fd}}") for fd in os.listdir("/proc/self/fd")]
    opened += [link for link in links if "socket:" in link]
print(opened, "torch" in sys.modules)
"""
    (home := tmp_path / "home").mkdir()
    bare = {"HOME": str(home)}  # libraries hold their telemetry back when they see variables such as CI
    done = subprocess.run(
        [sys.executable, "-c", script], input="", capture_output=True, text=True, check=True, env=bare
    )
    assert done.stdout.splitlines() == ["30 June 2031", "[] False"]
    assert list(home.iterdir()) == []  # ONNX Runtime's telemetry would keep a device id and a queue here
