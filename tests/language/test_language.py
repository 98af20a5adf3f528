import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import quoth
from quoth.language import detect_language, get_language
from quoth.language.sentences import MAX_SENTENCE, split_sentences
from quoth.language.tokens import WORD, plain

PIECES = [*"aZé1.,_-'’ʼ \n\u00a0\u0301\u00ad\ud800²٣ﬁͺ", "the", "3.5", "1,200", ". ", "Mr. ", "! A", "word " * 150]
awkward = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=20).map("".join)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3.5 km, 1,200 men. End.Next 7. 8", "3.5 km 1,200 men End Next 7 8"),
        ("l'eau l’eau lʼeau", "l eau l eau l eau"),
        ("e\u0301te\u0301 hy\u00adphen", "e\u0301te\u0301 hy\u00adphen"),
        ("max_size v1.2.3 well-known a.1 1.a", "max_size v1.2.3 well known a 1 1 a"),
    ],
)
def test_words(text, words):
    assert WORD.findall(text) == words.split()


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("fr", ["l'école", "l’école", "lʼécole", "les écoles", "L'ÉCOLE", "l'ecole", "d'e\u0301cole", "qu’une école"]),
        ("fr", ["cheval", "chevaux", "les\u00a0chevaux", "«\u202fcheval\u202f»"]),
        ("fr", ["château", "châteaux", "chateaux"]),
        ("fr", ["créée", "creee", "créé", "créer", "CRÉÉES"]),
        ("fr", ["première", "premiere", "premières", "premier"]),
        ("fr", ["université", "universite", "universités"]),
        ("fr", ["œuvre", "oeuvre", "Œuvres"]),
        ("fr", ["né", "née", "ne\u0301", "naquit"]),
        ("fr", ["petit", "petits", "petite", "petites"]),
        ("fr", ["3,5", "3.5"]),
        ("en", ["CPU", "CPUs"]),
        ("en", ["city", "cities", "the city's", "City’s"]),
        ("en", ["office", "oﬃce", "of\u00adfices"]),
        ("en", ["write", "wrote", "written", "writing"]),
        ("en", ["café", "cafe", "cafe\u0301s"]),
        ("en", ["1,200", "1200"]),
    ],
)
def test_spellings_give_one_term(code, spellings):
    (terms,) = {tuple(get_language(code).terms(spelling)) for spelling in spellings}
    assert len(terms) == 1


@pytest.mark.parametrize("plural", ["loyers", "numéros", "essais", "religions", "matériaux", "tuyaux", "vœux"])
def test_a_french_plural_meets_its_singular(plural):
    assert get_language("fr").terms(plural) == get_language("fr").terms(plural[:-1])


def test_rent_is_not_law():
    assert get_language("fr").stem("loyer") != get_language("fr").stem("loi")


def test_stop_words_go_unless_they_are_acronyms():
    assert get_language("en").terms("Who is it? The WHO does IT.") == ["who", "it"]
    assert get_language("fr").terms("Où est-ce qu'il a été, ou ete ?") == []


@given(text=awkward, code=st.sampled_from(quoth.LANGUAGES))
def test_terms_are_those_of_the_tokens(text, code):
    language = get_language(code)
    assert language.terms(text) == [token.term for token in language.tokens(text) if token.term]
    assert len(plain(text)) == len(text)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "Dr. Smith came.|He paid 3.5 dollars!|Why?|“Because.”|So it ends"),
        ("en", "J. R. R. Tolkien lived in the U.S. for a year, e.g. in 1950.|See fig. 3 and no. 5.|Done."),
        ("en", "1. First do this.[2]|Then that."),
        ("fr", "M. Dupont est né en 52 av. J.-C. à Lyon.|Mme. Martin dit : « Non. »|Était-ce vrai\u00a0?|Oui."),
    ],
)
def test_sentences(code, text):
    joined = text.replace("|", " ")
    places = split_sentences(joined, get_language(code), 0, len(joined))
    assert [joined[start:end] for start, end in places] == text.split("|")


@given(text=awkward)
def test_sentences_are_short_trimmed_and_lose_only_space(text):
    sentences = [text[start:end] for start, end in split_sentences(text, get_language("en"), 0, len(text))]
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence == sentence.strip() and 0 < len(sentence) <= MAX_SENTENCE for sentence in sentences)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "When does the lease end?"),
        ("en", "Who wrote Les Misérables?"),
        ("en", "Where is the Champs-Élysées?"),
        ("fr", "Quand le bail prend-il fin\u00a0?"),
        ("fr", "qui a ecrit hamlet"),
        ("fr", "OÙ EST L’ÉCOLE ?"),
        ("fr", "«Quel âge?»"),
        ("fr", unicodedata.normalize("NFD", "Durée légale")),
    ],
)
def test_detection(code, text):
    assert [detect_language(text, default).code for default in quoth.LANGUAGES] == [code, code]


def test_a_text_with_no_clue_takes_the_default():
    assert [detect_language("Paris 2024", default).code for default in quoth.LANGUAGES] == ["en", "fr"]


def test_an_unknown_language_is_an_input_error():
    with pytest.raises(quoth.InputError, match="choose en or fr"):
        get_language("de")
