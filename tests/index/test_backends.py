"""What every index must do. Each test runs on the embedded index and on OpenSearch."""

import json

import pytest

import quoth
from quoth.index.filters import Filter

LEASES = [
    {"id": "west/lease", "text": "The lease ends on 30 June 2031.", "date": "2021-03", "meta": {"site": "west"}},
    {"id": "east/lease", "text": "The lease ends on 5 May 2040.", "date": "2024", "meta": {"site": ["east"], "n": 2}},
]
FACTS = [
    {"id": "clip", "title": "Stationery", "text": "Johan Vaaler invented the paper clip in 1899."},
    {"id": "pont", "text": "Le pont de la ville a été inauguré en 1932 par le maire."},
    {"id": "roof", "text": "The landlord repairs the roof.\n\nThe tenant keeps the windows in order."},
]
WHEN = "When does the lease end?"


def cited(result):
    return {evidence.doc for candidate in result.candidates for evidence in candidate.evidence}


def write_lines(path, *ids):
    path.write_text("".join(json.dumps({"id": doc, "text": f"The text of {doc}."}) + "\n" for doc in ids))


def test_documents_come_back_as_they_went_in(new_collection):
    records = [
        *LEASES,
        {"id": "é/" * 2000, "title": '😀 "title"', "text": "😀 A sentence of some length, over and over.\n\n" * 300},
        {"id": "_all *?,#", "text": " \n"},
    ]
    new_collection().add(records)
    docs = new_collection(create=False)
    assert (len(docs), list(docs)) == (4, sorted(record["id"] for record in records))
    for record in records:
        assert record.items() <= vars(docs.get(record["id"])).items()
    assert docs.origins("east/lease", 1) == [("west/lease", "", "2021-03")]


def test_replace_and_remove(new_collection):
    docs = new_collection()
    docs.add([{"id": "memo", "text": "The lease ends on 30 June 2031. " * 200}])
    docs.add([{"id": "memo", "text": "It was extended. The lease ends on 5 May 2040."}])
    result = docs.ask(WHEN)
    (evidence,) = result.answer.evidence
    assert docs.get("memo").text[evidence.start : evidence.end] == "5 May 2040"
    assert not any("2031" in candidate.text for candidate in result.candidates)
    with pytest.raises(quoth.UnknownDocumentError):
        docs.remove("memo", "other")
    assert "memo" in docs
    docs.remove("memo")
    assert ("memo" in docs, len(docs), docs.ask(WHEN).reason) == (False, 0, "empty_collection")


def test_a_missing_index_is_not_created_by_asking(new_collection):
    for _ in range(2):
        with pytest.raises(quoth.InputError):
            new_collection(create=False)


def test_sync(new_collection, tmp_path):
    folder, sibling = tmp_path / "docs", tmp_path / "docs2"
    for each in (folder, sibling):
        each.mkdir()
        (each / "note.txt").write_text("The lease ends on 30 June 2031.")
    write_lines(folder / "a.jsonl", "one", "two", "three")
    docs = new_collection()
    assert str(docs.sync(folder, sibling)) == "3 added"
    assert str(docs.sync(folder)) == "2 unchanged"

    (folder / "note.txt").unlink()
    write_lines(folder / "a.jsonl", "one")
    write_lines(folder / "b.jsonl", "two")
    assert str(docs.sync(folder)) == "1 added, 1 updated, 1 removed"
    assert list(docs) == [str(sibling.resolve() / "note.txt"), "one", "two"]

    docs.remove("two")
    assert str(docs.sync(folder / "b.jsonl")) == "1 updated"
    assert "two" in docs


def test_filters(new_collection):
    docs = new_collection()
    docs.add(LEASES)
    for where, sites in [
        ({"site": "west"}, ["west"]),
        ({"site": ["west", "east"]}, ["west", "east"]),
        ({"site": "east", "n": "2"}, ["east"]),
        ({"site": "west", "n": 2}, []),
        ({"path": "ea"}, ["east"]),
        ({"path": "*"}, []),
        ({"after": "2022"}, ["east"]),
        ({"before": "2021-03-31"}, ["west"]),
    ]:
        assert cited(docs.ask(WHEN, where=where)) == {f"{site}/lease" for site in sites}, where


@pytest.mark.parametrize("system", quoth.SYSTEM_NAMES)
def test_every_system_answers_in_both_languages(new_collection, system):
    docs = new_collection()
    docs.add(FACTS)
    for question, expected in [
        ("Who invented the paper clip?", "Vaaler"),
        ("Quand le pont a-t-il été inauguré ?", "1932"),
    ]:
        best = docs.ask(question, system=system).candidates[0]
        evidence = best.evidence[0]
        assert expected in best.text
        assert docs.get(evidence.doc).text[evidence.start : evidence.end] == best.text


def test_validate_and_choose(new_collection):
    docs = new_collection()
    docs.add([LEASES[0], *FACTS])
    assert docs.validate(WHEN, "30 June 2031").verdict == "supported"
    assert docs.validate(WHEN, "5 May 2040").verdict == "contradicted"
    assert docs.choose("Who invented the paper clip?", ["Ada Okafor", "Johan Vaaler"]).option == 1


def test_a_view_counts_searches_and_reads(new_collection):
    docs = new_collection()
    paragraphs = [f"{word} {'filler ' * 30}ends.\n\n" for word in ("Otter", "Heron", "Badger")]
    docs.add([{"id": "gone", "text": "Stoat."}, {"id": "long", "text": "".join(paragraphs)}])
    docs.add([{"id": f"tie{n}", "text": "An otter." + " In 1999." * (n == 7)} for n in range(9)])
    docs.remove("gone")
    with docs._view(Filter()) as view:
        statistics = view.statistics(["otter", "heron", "stoat"])
        assert (statistics.passages, dict(statistics.passages_with)) == (12, {"otter": 10, "heron": 1})
        assert [p.origin.doc for p in view.search({"otter": 1}, 3)] == ["tie0", "tie1", "tie2"]
        assert view.search({"otter": 0.01, "heron": 1}, 1)[0].text == paragraphs[1]
        assert view.search({"otter": 1, "heron": 0.01}, 1)[0].origin.doc == "tie0"
        assert [p.origin.doc for p in view.search({"otter": 1}, 9, ["YEAR$"])] == ["tie7"]
        assert len(view.search({}, 20_000)) == 12
        edge = len(paragraphs[0])
        read = view.read([("long", 0, edge), ("long", edge - 1, edge + 1), ("long", edge, 2**40), ("gone", 0, 9)])
        assert [[p.text for p in each] for each in read] == [paragraphs[:1], paragraphs[:2], paragraphs[1:], []]
