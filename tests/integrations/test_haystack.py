import json
import sys

import pytest
from haystack import Document, ExtractedAnswer, Pipeline
from haystack.components.builders import AnswerBuilder
from haystack.components.preprocessors import DocumentSplitter
from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
from haystack.document_stores.in_memory import InMemoryDocumentStore

import quoth
from quoth.integrations.haystack import QuothReader, QuothValidator

QUESTION = "When does the lease end?"
PAGES = ["Contents.", "A preface.", "The workshop stands in Bristol.", "🚲 The lease ends on 30 June 2031."]


def pipeline_with(**components):
    """A retriever over a document that is split every two pages, and these components."""
    store = InMemoryDocumentStore()
    store.write_documents(DocumentSplitter("page", 2).run([Document(content="\f".join(PAGES))])["documents"])
    pipeline = Pipeline()
    for name, component in {"retriever": InMemoryBM25Retriever(store), **components}.items():
        pipeline.add_component(name, component)
    return pipeline


def test_the_reader_answers_in_a_pipeline_that_was_saved_and_loaded():
    saved = pipeline_with(reader=QuothReader(top_k=1, effort=quoth.Effort.THOROUGH))
    saved.connect("retriever.documents", "reader.documents")
    pipeline = Pipeline.loads(saved.dumps(), allowed_modules=["quoth.integrations.haystack"])
    assert pipeline.get_component("reader").effort == "thorough"

    best, none = pipeline.run({"query": QUESTION})["reader"]["answers"]
    assert best.data == "30 June 2031"
    assert best.document.content[best.document_offset.start : best.document_offset.end] == best.data
    assert best.context[best.context_offset.start : best.context_offset.end] == best.data
    assert (best.meta["answer_page_number"], best.meta["value"]) == (4, "2031-06-30")
    assert best.meta["evidence"][0]["doc"] == best.document.id
    assert ExtractedAnswer.from_dict(json.loads(json.dumps(best.to_dict()))) == best
    assert none.data is None
    assert none.score < best.score
    assert "torch" not in sys.modules


def test_no_answer_comes_first_when_the_documents_do_not_say():
    first, *_ = QuothReader().run("Who painted the Mona Lisa?", [Document(content=PAGES[3])])["answers"]
    assert first.data is None
    assert first.meta["reason"] in list(quoth.Reason)


def test_options_of_a_run_override_the_readers_own():
    reader, documents = QuothReader(score_threshold=1.1), [Document(content=PAGES[3])]
    assert reader.run(QUESTION, documents) == {"answers": []}
    answers = reader.run(QUESTION, documents, top_k=1, score_threshold=0, no_answer=False)["answers"]
    assert [answer.data for answer in answers] == ["30 June 2031"]


def test_documents_may_be_missing_empty_or_repeated():
    lease = Document(content=PAGES[3])
    assert QuothReader().run(QUESTION, []) == {"answers": []}
    assert QuothReader().run(QUESTION, [Document(), lease, lease])["answers"][0].document is lease


@pytest.mark.parametrize("options", [{"top_k": 0}, {"system": "watson"}, {"effort": "heroic"}])
def test_wrong_options_are_refused_at_once(options):
    with pytest.raises(quoth.InputError):
        QuothReader(**options)


def test_a_system_that_cannot_validate_is_refused_at_once():
    with pytest.raises(quoth.InputError, match="cannot validate"):
        QuothValidator(system="multitext")


def test_the_validator_parts_a_generators_replies():
    saved = pipeline_with(builder=AnswerBuilder(last_message_only=False), validator=QuothValidator())
    saved.connect("retriever.documents", "builder.documents")
    saved.connect("builder.answers", "validator.answers")
    pipeline = Pipeline.loads(saved.dumps(), allowed_modules=["quoth.integrations.haystack"])

    checked = pipeline.run({"query": QUESTION, "replies": ["On 30 June 2031.", "On 30 June 2035.", ""]})["validator"]
    right, wrong, empty = checked["answers"]
    assert (checked["supported"], checked["rejected"]) == ([right], [wrong, empty])
    assert right.meta["validation"]["evidence"][0]["page"] == 4
    assert wrong.meta["validation"]["correction"]["text"] == "30 June 2031"
