import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quoth.errors import InputError
from quoth.language import CODES, get_language
from quoth.language.tokens import fold
from quoth.question import MAX_QUESTION_LENGTH, QuestionType, analyze_question
from quoth.question.rules import get_grammar


def en(question):
    return analyze_question(question, get_language("en"))


def fr(question):
    return analyze_question(question, get_language("fr"))


def test_e4_the_question_word_gives_way_to_qa_tokens():
    analysis = en("Who invented the paper clip?")
    assert analysis.queries["predictive"] == "@SYN(PERSON$ ORG$ NAME$ ROLE$) invent paper clip"
    assert (analysis.category, analysis.keywords) == ("person", ["invented", "paper", "clip"])


def test_e5_a_date_is_asked_of_a_named_entity():
    analysis = fr("Quand Abagelard de Paris est-il né ?")
    assert (analysis.type, analysis.answer_type, analysis.strategy) == ("QUAND", "date", "numerical")
    assert (analysis.focus, analysis.entities) == ("Abagelard de Paris", ["Abagelard de Paris"])
    assert analysis.queries["prodicos"] == "entity(Abagelard de Paris) né"


@pytest.mark.parametrize(
    ("analyze", "question", "focus"),
    [
        (fr, "Qu'est-ce que le Vasa ?", "Vasa"),
        (fr, "Qui est Jane Austen ?", "Jane Austen"),
        (en, "what is an orphaned package", "orphaned package"),
        (en, "What does “carpe diem” mean?", "carpe diem"),
    ],
)
def test_a_definition_is_sought_by_patterns_around_its_focus(analyze, question, focus):
    analysis = analyze(question)
    assert (analysis.focus, analysis.strategy, analysis.answer_types) == (focus, "pattern", [])
    assert analysis.is_definition


@pytest.mark.parametrize(
    ("analyze", "question", "acronym"),
    [
        (fr, "Que signifie CSA ?", "CSA"),
        (fr, "que signifie csa", "csa"),
        (en, "What does SPI stand for?", "SPI"),
        (en, "what is spi short for", "spi"),
        (en, "Can you tell me what SPI stands for?", "SPI"),
    ],
)
def test_an_acronym_is_all_that_is_left_of_its_question(analyze, question, acronym):
    analysis = analyze(question)
    assert (analysis.strategy, analysis.acronym, analysis.keywords) == ("acronym", acronym, [acronym])


@pytest.mark.parametrize(
    ("analyze", "question", "head", "answer_type"),
    [
        (en, "Which large port city hosted the games?", "city", "city"),
        (en, "What country borders Spain?", "country", "country"),
        (en, "What is Peru's capital?", "capital", "city"),
        (en, "What was the Romans' capital?", "capital", "city"),
        (en, "What composer's first opera failed?", "composer", "person"),
        (en, "What is the name of the river in Lima?", "river", "place"),
        (en, "What kind of river is it?", "river", None),
        (en, "Rotary engine cars were made by what company?", "company", "org"),
        (en, "how many seasons are there", "seasons", "number"),
        (en, "Which file holds the key?", "file", None),
        (en, "population of peru", "population", "number"),
        (fr, "Quelle grande ville portuaire a accueilli les jeux ?", "ville", "city"),
        (fr, "quel est le nom de l'actrice", "actrice", "person"),
        (fr, "Quel est le montant du loyer ?", "montant", "money"),
    ],
)
def test_the_head_noun_gives_the_answer_type(analyze, question, head, answer_type):
    analysis = analyze(question)
    assert (analysis.head, analysis.answer_type) == (head, answer_type)


def test_an_unknown_head_falls_back_on_any_name():
    assert en("Which file holds the key?").answer_types == ["name"]
    assert en("Why is the sky blue?").answer_types == []


def test_entities_dates_noun_phrases_and_quotations():
    analysis = en('In what year did Ian Murdock write "Who Runs It" for the annual report of 30 May 1989?')
    assert (analysis.type, analysis.answer_type, analysis.focus) == ("PrepQuelGN", "year", "Ian Murdock")
    assert (analysis.dates, analysis.phrases) == (["1989-05-30"], ["Who Runs It"])
    assert "annual report" in analysis.noun_phrases
    assert "year" not in analysis.keywords


@pytest.mark.parametrize(
    ("analyze", "question", "count"),
    [
        (en, "Which three countries border Peru?", 3),
        (en, "Which countries border Peru?", None),
        (en, "Which of these countries borders Peru?", 1),
        (en, "How many countries border Peru?", 1),
        (en, "What are the names of the moons?", None),
        (en, "which three countries border spain", 3),
        (en, "What forces act on a ball?", None),
        (en, "What helps the process of digestion?", 1),
        (en, "What are pharmacists paid for?", 1),
        (en, "What were the Normans famous for?", 1),
        (en, "port imaps", 1),
        (fr, "Quels trois pays bordent l'Espagne ?", 3),
        (fr, "Quel héros a tué Hector ?", 1),
        (fr, "Citez trois fleuves.", 3),
        (fr, "Quels pays ont signé ?", None),
        (fr, "Quel pays a signé ?", 1),
    ],
)
def test_the_number_of_answers_expected(analyze, question, count):
    assert analyze(question).count == count


def test_only_asking_for_the_odd_one_out_is_negated():
    assert en("Which of these is NOT a metal?").negated
    assert fr("lequel n’est pas un metal").negated
    assert not en("Why can't ostriches fly?").negated


@pytest.mark.parametrize(
    ("analyze", "question", "reason"),
    [
        (en, "Was Curie alive when the war ended?", "yes_no"),
        (en, "The rent is due, isn't it?", "yes_no"),
        (en, "what is 12 times 7", "arithmetic"),
        (en, "Is the flag red or blue?", None),
        (en, "Can you tell me who won?", None),
        (en, "Do you know when it ends?", None),
        (en, "Is there a limit, and if so what is it?", None),
        (en, "will smith first film", None),
        (fr, "Lima est-elle au Pérou ?", "yes_no"),
        (fr, "combien font 12 fois 7", "arithmetic"),
        (fr, "Peux-tu me dire où il est né ?", None),
        (fr, "Le bail finit-il en mai ou en juin ?", None),
        (fr, "Paul est-il né dans quelle ville ?", None),
    ],
)
def test_what_no_quotation_can_answer(analyze, question, reason):
    analysis = analyze(question)
    assert analysis.unquotable == reason
    assert (analysis.type == "OuiNon") == (reason == "yes_no")


@pytest.mark.parametrize(
    "retype",
    [
        fold,
        str.upper,
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("'", "’").replace(" ", "\u00a0"),
        lambda text: text.replace("-", " ").rstrip(" ?"),
        lambda text: f"« {text} »",
    ],
)
def test_how_a_question_is_typed_does_not_matter(retype):
    analysis = fr(retype("En quelle année l'école a-t-elle été créée ?"))
    assert (analysis.type, analysis.answer_types) == ("PrepQuelGN", ["year"])
    assert list(map(fold, analysis.keywords)) == ["ecole", "creee"]


@pytest.mark.parametrize("code", CODES)
def test_each_language_has_all_twenty_forms(code):
    language = get_language(code)
    grammar = get_grammar(language)
    rules = [*grammar.openings, *grammar.yes_no, *(rule for group in grammar.templates.values() for rule in group)]
    forms = {analyze_question(question, language).type for rule in rules for question in rule.yes}
    assert forms == set(QuestionType)
    assert len(forms) == 20


@pytest.mark.parametrize(
    ("question", "message"),
    [(None, "string"), (" \n", "empty"), ("who \ud800", "character 5"), ("x" * 2001, "2,000")],
)
def test_bad_questions_are_refused(question, message):
    with pytest.raises(InputError, match=message):
        en(question)


def test_a_question_may_reach_the_limit():
    assert en("x" * MAX_QUESTION_LENGTH).type == "AUTRE"


PIECES = """
who what which how many is does the of name list define stand for mean not or can you tell me 's 3 Peru
qui que qu' quel quoi où combien est-ce est -t-il le de signifie citez sais-tu , ? . " « » + ½ ͺ _
"""


@given(st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=4), min_size=1), st.sampled_from(CODES))
def test_any_text_is_analysed_into_plain_data_quoted_from_it(pieces, code):
    question = " ".join(pieces) + "?"
    analysis = analyze_question(question, get_language(code))
    assert json.loads(json.dumps(analysis.to_dict()))["question"] == question
    quoted = [analysis.head, analysis.focus, analysis.acronym, *analysis.keywords, *analysis.entities]
    assert all(text in question for text in quoted + analysis.noun_phrases if text is not None)


def test_quotation_marks_around_a_space_hold_no_phrase():
    assert analyze_question('What does " " separate?', get_language("en")).phrases == []
