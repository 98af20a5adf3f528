import gc

import pytest

from quoth.formats import document_from_record
from quoth.index.cutting import cut_passages
from quoth.index.prepared import prepare
from quoth.language import Language
from quoth.passages import Passage

TEXTS = [
    "Dr. Jane Smith, a nurse, paid $1,200 on 3 May.\n\n- two keys\n- 1/2 litre of oil, since last year",
    "Le pre\u0301sident de la SNCF a quitté Paris le 30 mai 1989, à l’âge de 41 ans. Il y est resté deux ans.",
    "It is, or it was.",
]


@pytest.mark.parametrize("text", TEXTS)
def test_a_batch_gives_what_each_passage_gives_alone(text):
    others = [document_from_record({"id": str(number), "text": other}) for number, other in enumerate(TEXTS)]
    document = document_from_record({"id": "it", "title": "Notes", "date": "2020-06-01", "text": text})
    *_, prepared = prepare([(each, "") for each in [*others, document]])
    for stored, alone in zip(prepared.passages, cut_passages(document), strict=True):
        assert stored.terms.split() == alone.terms
        assert Passage.unpack(prepared.origin, stored.start, stored.packed).spans == alone.spans


def test_a_long_document_s_terms_are_stored_and_not_made_again(monkeypatch):
    document = document_from_record({"id": "it", "text": "\n\n".join(TEXTS * 20)})
    expected = [passage.sentence_terms for passage in cut_passages(document)]
    (prepared,) = prepare([(document, "")])
    monkeypatch.delattr(Language, "term_line")
    assert [Passage.unpack(prepared.origin, p.start, p.packed).sentence_terms for p in prepared.passages] == expected


def test_a_stored_passage_has_the_fields_that_it_was_cut_with():
    document = document_from_record({"id": "it", "text": "The fee is due. Pay it.\fThe rent is not."})
    (prepared,) = prepare([(document, "")])
    for stored, cut in zip(prepared.passages, cut_passages(document), strict=True):
        read = Passage.unpack(prepared.origin, stored.start, stored.packed)
        assert (read.sentences, read.pages, read.section) == (cut.sentences, cut.pages, cut.section)
        assert read.kind is cut.kind


@pytest.mark.parametrize("setting", [gc.disable, gc.enable])
def test_preparing_leaves_the_garbage_collector_as_it_was(setting):
    setting()
    before = gc.isenabled()
    try:
        prepare([(document_from_record({"id": "it", "text": TEXTS[0]}), "")])
        assert gc.isenabled() == before
    finally:
        gc.enable()
