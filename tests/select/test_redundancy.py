import pytest

from quoth.corpus import documents_from
from quoth.index.cutting import cut_passages
from quoth.index.protocol import Statistics
from quoth.select.redundancy import fragments, pick, term_weights


def test_terms_weigh_by_distinct_passages_and_fragments_use_them_up():
    texts = ["leonov leonov soviet", "leonov soviet", "white"]
    passages = [next(cut_passages(each)) for each in documents_from({"id": text, "text": text} for text in texts)]
    statistics = Statistics(3, 1000, {}, {"leonov": 10, "soviet": 100, "white": 2}, ["en"])

    weights = term_weights([(passage.terms, 1) for passage in passages], statistics)
    assert weights == pytest.approx({"leonov": 9.2103, "soviet": 4.6052, "white": 6.2146}, abs=1e-4)

    picked = pick([each for passage in passages for each in fragments(passage, passage.tokens, 13)], weights, 5)
    assert [answer.mentions[0].text for answer in picked] == ["leonov soviet", "white"]
    assert [answer.score for answer in picked] == pytest.approx([13.8155, 6.2146], abs=1e-4)
