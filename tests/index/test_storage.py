"""What goes in comes out, whole or by range."""

from itertools import accumulate

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import quoth
from quoth.formats import document_from_record
from quoth.index.cutting import MAX_PASSAGE, cut_passages
from quoth.index.filters import Filter
from quoth.index.fingerprints import analyser_files
from quoth.passages import Passage

PIECES = [
    *["The lease ends on 30 June 2031. ", "L’été à Paris coûte 1\u202f200\u00a0€. ", "e\u0301te\u0301", "ﬁn", "İß"],
    *"\n\f\t\0\x1c\x85\u2028\ufeff\u00ad\u200d𝒜",
    *["\n\n", "\r\n", "👩‍👩‍👧", "中文。", "שלום"],
    *["- item:", "1. ", "====", "Title\n-----\n", "word " * 200, "x" * 900, " " * 50],
]
awkward = st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=25).map("".join)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats(-1e300, 1e300) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)


@pytest.fixture(scope="module")
def docs():
    return quoth.Collection()


@given(
    doc=st.text(min_size=1).filter(str.strip) | st.sampled_from(["007", "1e3", "a\0b", "x" * 70_000]),
    text=awkward,
    title=st.text(),
    date=st.sampled_from([None, "0001", "2031-06", "9999-12-31"]),
    meta=st.dictionaries(st.text(max_size=5), json_values, max_size=3),
)
def test_get_returns_exactly_what_was_added(docs, doc, text, title, date, meta):
    record = {"id": doc, "text": text, "title": title, "date": date, "meta": meta}
    docs.add([record])
    stored = docs.get(doc)
    assert stored == document_from_record(record)
    assert (stored.text, stored.meta) == (text, meta)
    assert doc in docs and doc in list(docs)


@given(text=awkward, with_terms=st.booleans())
def test_passages_tile_the_text_and_survive_packing(text, with_terms):
    passages = list(cut_passages(document_from_record({"id": "a", "text": text})))
    if passages:
        assert "".join(passage.text for passage in passages) == text
        assert [p.start for p in passages] == [0, *accumulate(len(p.text) for p in passages[:-1])]
    for passage in passages:
        edges = [edge for sentence in passage.sentences for edge in sentence]
        assert edges == sorted(edges) and edges[0] >= 0 and edges[-1] <= len(passage.text)
        assert all(0 <= span.start < span.end <= len(passage.text) for span in passage.spans)
        assert " ".join(passage.terms).split() == passage.terms
        copy = Passage.unpack(passage.origin, passage.start, passage.pack(with_terms))
        assert (copy.text, copy.terms, copy.spans) == (passage.text, passage.terms, passage.spans)


@pytest.mark.parametrize("text", ["word " * 5000, "x" * 25_000, "Short one. " * 2500, "a,b\n" * 6000])
def test_no_passage_is_long(text):
    passages = list(cut_passages(document_from_record({"id": "a", "text": text})))
    assert max(len(passage.text.strip()) for passage in passages) <= MAX_PASSAGE


def test_a_long_title_is_not_indexed_whole_for_every_passage():
    (passage,) = cut_passages(document_from_record({"id": "a", "title": "tower " * 9999, "text": "Hello."}))
    assert len(passage.terms) < 100


def test_a_range_reads_only_the_passages_that_overlap_it(docs):
    text = "\n\n".join(f"Paragraph {number} " + "goes on and on " * 12 + "to its end." for number in range(50))
    docs.add([{"id": "long", "text": text}])
    middle = text.index("Paragraph 20 ")
    ranges = [("long", middle, middle + 1), ("long", middle - 1, middle + 1), ("long", len(text), 2**40), ("no", 0, 9)]
    with docs._view(Filter()) as view:
        read = [[passage.text.split()[1] for passage in passages] for passages in view.read(ranges)]
    assert read == [["20"], ["19", "20"], [], []]


def test_the_fingerprint_covers_all_the_language_data_that_indexing_reads(python):
    script = """
        import sys, quoth
        from quoth.index.prepared import prepare
        sys.addaudithook(lambda event, details: event == "open" and print(details[0]))
        for text in sys.argv[1:]:
            prepare([(quoth.formats.document_from_record({"id": "a", "text": text, "date": "2031"}), "")])
    """
    texts = "Then Dr Jane Smith paid the first $5 on Monday.", "Puis le roi Jean Dupont a payé deux euros en mai."
    opened = {line for line in python(script, *texts).communicate()[0].splitlines() if line.endswith((".toml", ".txt"))}
    assert len(opened) > 12
    assert opened <= set(map(str, analyser_files()))


def test_importing_loads_no_heavy_library(python):
    heavy = {"numpy", "onnxruntime", "sentencepiece", "pypdfium2", "platformdirs", "tqdm", "opensearchpy", "asyncio"}
    loaded = python("import sys, quoth; print(*sys.modules)").communicate()[0].split()
    assert "quoth" in loaded and not heavy.intersection(loaded)


@given(st.lists(st.sampled_from([*"019,. -/:½$%", "00", "000", " million", " km", " May ", "h"])).map("".join))
@example("00 000, 0,000.1")
def test_no_run_of_figures_stops_indexing(docs, text):
    docs.add({"id": code, "text": text, "language": code} for code in quoth.LANGUAGES)
    assert docs.get("fr").text == text


def test_each_passage_has_its_own_language():
    english = "The tower was built for the fair of that year, and it is still the tallest of all in the city. " * 2
    french = "La tour a été construite pour la foire de cette année, et elle est la plus haute de la ville. " * 2
    text = "\n\n".join([english, french, english, "Paris, Lyon, Marseille, la Rochelle. " * 4])
    passages = cut_passages(document_from_record({"id": "a", "text": text}))
    assert [passage.language.code for passage in passages] == ["en", "fr", "en", "en"]
