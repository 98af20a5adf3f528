"""Whatever happened to an index, it holds and finds what a fresh one would."""

import json
import random

import pytest

import quoth
from quoth.documents import Block
from quoth.index.embedded import writer
from quoth.index.embedded.fields import stored_length
from quoth.index.filters import Filter
from quoth.index.texts import TextsView
from quoth.language import get_language

WORDS = ["harbour", "bridge", "tower", "garden", "market", "castle", "river", "museum"]
TERMS = [get_language("en").stem(word) for word in WORDS]
QUESTIONS = ["When did the harbour bridge open?", "Who built the garden tower?", "Quand le musée a-t-il ouvert ?"]


def paragraph(rng):
    """Few words, so that many passages match and many tie; lengths far apart, so that the mean drifts."""
    words = rng.choices(WORDS, k=rng.choice([1, 2, 2, 3, 8, 45, 70]))
    ending = rng.choice(["opened in 1901", "opened in 1950", "was built by Jane Smith", "stands"])
    return rng.choice([f"The {' '.join(words)} {ending}."] * 9 + ["Le musée de la ville a ouvert en 1920."])


def text(rng):
    return "\n\n".join(paragraph(rng) for _ in range(rng.choice([0, 1, 1, 2, 9])))


class World:
    """Files, two collections and added records, which change at random."""

    def __init__(self, folder, seed):
        self.folder, self.rng = folder, random.Random(seed)
        self.records, self.added = {}, {}
        folder.mkdir()

    def change(self, docs):
        rng = self.rng
        for _ in range(rng.randint(1, 25)):
            file, record, added = self.folder / f"{rng.randrange(8)}.txt", f"r{rng.randrange(40)}", rng.randrange(8)
            match rng.randrange(9):
                case 0:
                    file.write_text(text(rng))
                case 1 if file.exists():
                    file.replace(self.folder / f"{rng.randrange(8)}.txt") if rng.random() < 0.5 else file.unlink()
                case 2 | 3 | 4:
                    self.records[record] = rng.choice("ab"), text(rng)
                case 5:
                    self.records.pop(record, None)
                case 6 if record in self.records:
                    self.records[record] = rng.choice("ab"), self.records[record][1]
                case 7:
                    self.added[added] = {"id": f"added{added}", "text": text(rng), "meta": {"odd": added % 2}}
                    docs.add([self.added[added]])
                case 8 if added in self.added:
                    docs.remove(self.added.pop(added)["id"])
        for name in "ab":
            lines = [json.dumps({"id": k, "text": v}) for k, (home, v) in self.records.items() if home == name]
            (self.folder / f"{name}.jsonl").write_text("\n".join(lines))
            if not lines:
                (self.folder / f"{name}.jsonl").unlink()
        docs.sync(self.folder)

    def fresh(self):
        docs = quoth.Collection()
        docs.add(self.added.values())
        docs.sync(self.folder)
        return docs


def statistics(docs):
    with docs._view(Filter()) as view:
        return view.statistics([*TERMS, "muse", "1901", "smith"])


@pytest.mark.parametrize("seed", range(4))
def test_any_changes_leave_what_a_fresh_index_has(tmp_path, found, monkeypatch, seed):
    monkeypatch.setattr(writer, "_MAX_TALLY", 12 if seed % 2 else 1000)
    world, docs = World(tmp_path / "files", seed), quoth.Collection(tmp_path / "index" if seed < 2 else None)
    for _ in range(8):
        world.change(docs)
        fresh = world.fresh()
        assert [docs.get(doc) for doc in docs] == [fresh.get(doc) for doc in fresh]
        assert statistics(docs) == statistics(fresh) == statistics(quoth.corpus.TextCorpus(map(docs.get, docs)))
        for _ in range(25):
            weights = {term: world.rng.uniform(0.5, 3) for term in world.rng.sample(TERMS, world.rng.randint(1, 4))}
            how = world.rng.choice([1, 3, 10]), world.rng.choice([(), ("YEAR$",), ("PERSON$", "MONEY$")])
            assert found(docs, weights, *how) == found(fresh, weights, *how)
        assert found(docs, "tower", where={"odd": 1}) == found(fresh, "tower", where={"odd": 1})
    for system in quoth.SYSTEM_NAMES:
        for question in QUESTIONS:
            assert docs.ask(question, system=system) == fresh.ask(question, system=system)


def test_ties_go_to_the_first_ids_whatever_the_order_of_arrival(found):
    docs, ids = quoth.Collection(), [f"{number:03}" for number in range(600)]
    for part in (ids[400:], ids[:200][::-1], ids[200:400]):
        docs.add({"id": doc, "text": "The tower garden opened."} for doc in part)
    assert found(docs, "tower garden", 5) == [(doc, 0) for doc in ids[:5]]


def test_deleted_long_passages_do_not_change_which_are_best(found):
    kept = [{"id": "short", "text": "tower"}, {"id": "twice", "text": "tower tower " + "garden " * 20}]
    docs, fresh = quoth.Collection(), quoth.Collection()
    docs.add([*kept, *({"id": n, "text": "river " * 110} for n in range(20))])
    docs.remove(*map(str, range(20)))
    fresh.add(kept)
    assert found(docs, "tower", 1) == found(fresh, "tower", 1) == [("short", 0)]


def test_a_required_token_gives_the_best_passages_that_have_it(found):
    rng = random.Random(0)
    sentences = [f"The {' '.join(rng.choices(WORDS, k=rng.randint(1, 9)))} {n % 3 * 'in 1901 '}." for n in range(300)]
    records = [{"id": n, "text": sentence} for n, sentence in enumerate([*sentences, *["tower tower tower."] * 40])]
    docs = quoth.Collection()
    docs.add(records)
    exact = TextsView(map(docs.get, docs))
    for term in TERMS:
        expected = sorted(passage.place for passage in exact.search({term: 1.0}, 5, ["YEAR$"]))
        assert found(docs, term, 5, ["YEAR$"]) == expected != []


def test_lengths_round_as_in_tantivy():
    docs = quoth.Collection()
    lengths = [1, 23, 40, 41, 43, 57, 61, 99, 150, 299]
    docs.add({"id": n, "text": f"x{n} " + "b " * (n - 1)} for n in lengths)
    with docs._view(Filter()) as view:
        for length in lengths:
            search = view._searcher.plan({f"x{length}": 1.0}, (), Filter())
            ((score, _),) = view._searcher.top(search, 1)
            ratio = stored_length(length) / view._searcher.mean_length(search)
            assert score == pytest.approx(2.2 / (1 + 1.2 * (0.25 + 0.75 * ratio)), rel=1e-5)


def test_removing_everything_leaves_no_count_and_no_text(tmp_path, found):
    docs = quoth.Collection(tmp_path)
    docs.add([{"id": "secret", "title": "Xylophone", "text": "The tower opened in 1901."}])
    docs.remove("secret")
    assert statistics(docs) == statistics(quoth.Collection())
    assert found(docs, "tower") == []
    assert not any(b"ylophon" in file.read_bytes() for file in tmp_path.glob("documents.db*"))


def test_a_bad_batch_changes_nothing():
    docs = quoth.Collection()
    docs.add([{"id": "a", "text": "One."}])
    with pytest.raises(quoth.InputError, match="repeated"):
        docs.add([{"id": "a", "text": "Two."}, {"id": "a", "text": "Three."}])
    with pytest.raises(quoth.InputError, match="within its text"):
        docs.add([quoth.Document("a", "Two.", blocks=(Block(0, 9),))])
    with pytest.raises(quoth.UnknownDocumentError):
        docs.remove("a", "missing")
    assert docs.get("a").text == "One."
