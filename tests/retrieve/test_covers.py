import math
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quoth.corpus import documents_from
from quoth.index.texts import TextsView
from quoth.retrieve.covers import best_cover, cover_units, covers, widen
from quoth.retrieve.query import build_query
from quoth.retrieve.units import Unit, best_first, find_matches
from quoth.systems.pipeline import make_request


def view_of(*texts):
    return TextsView(documents_from({"id": str(n), "text": text} for n, text in enumerate(texts)))


def passage_of(text):
    return view_of(text).search({}, 1)[0]


def unit(term, frequency):
    return Unit(build_query(term, view_of(term)).words, math.log(1000 / frequency))


UNITS = [unit("p", 10), unit("q", 100)]


def test_covers_of_the_whole_query():
    found = covers(find_matches(passage_of("p x q x x p q"), UNITS))
    scores = {(first + 1, last + 1): score for first, last, score in found if first < last}
    assert scores == pytest.approx({(1, 3): 4.7105, (3, 6): 4.1352, (6, 7): 5.5215}, abs=1e-4)


@pytest.mark.parametrize(("text", "place", "score"), [("p x q x x p q", (10, 13), 5.5215), ("p x x q", (0, 1), 4.6052)])
def test_the_best_cover_may_be_of_a_subset(text, place, score):
    cover = best_cover(passage_of(text), UNITS)
    assert (cover.start, cover.end) == place
    assert cover.score == pytest.approx(score, abs=1e-4)


@given(st.lists(st.sampled_from("pqrvxxx"), min_size=1, max_size=12).filter(lambda words: set(words) != {"x"}))
def test_no_extent_and_subset_beats_the_best_cover(words):
    units = {"p": unit("p", 2), "q": unit("q", 30), "r": unit("r", 400), "v": unit("v", 90)}
    best = max(
        sum(units[term].weight for term in subset) - size * math.log(end - start)
        for start, end in combinations(range(len(words) + 1), 2)
        for size in range(1, 5)
        for subset in combinations(units.keys() & words[start:end], size)
    )
    assert best_cover(passage_of(" ".join(words)), list(units.values())).score == pytest.approx(best)


def test_a_quoted_phrase_is_one_term_and_an_unknown_word_is_none():
    request = make_request('Who sang "Blue Moon" in Zanzibar?', view_of("Elvis sang Blue Moon.", "The moon is blue."))
    units = cover_units(request.query, request.question)
    assert [each.text for each in units] == ["Blue Moon", "sang"]
    assert find_matches(passage_of("The moon is blue."), units) == []


def test_widening_counts_bytes_and_stops_at_the_document_or_the_passage():
    view = view_of("é " * 100 + "p.\n\n" + "word " * 40)
    first, second = view.read([("0", 0, 1000)])[0]
    cover = best_cover(first, UNITS)
    (pieces,) = widen([cover], 60, view)
    assert [piece.passage for piece in pieces] == [first, second]
    assert len("".join(piece.passage.text[piece.start : piece.end] for piece in pieces).encode()) == 60
    assert widen([cover], 5000, None) == [[cover._replace(start=0, end=len(first.text))]]


def test_one_cover_for_each_document():
    view = view_of("p q " + "x " * 80 + "\n\np " + "x " * 80, "q")
    found = [best_cover(passage, UNITS) for passage in view.search({}, 9)]
    assert [cover.passage.origin.doc for cover in best_first(found, 9)] == ["0", "0", "1"]
    assert [cover.passage.origin.doc for cover in best_first(found, 9, per_document=True)] == ["0", "1"]
