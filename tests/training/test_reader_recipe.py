import json
from random import Random

import numpy as np
import pytest

pytest.importorskip("torch", reason="needs the training environment: see docs/training.md")

import onnxruntime
import torch
from click.testing import CliRunner
from tokenizers import Tokenizer

from quoth.reader import MODEL, load_reader
from quoth.reader.pieces import Cutter
from training import adapt, align, average, corpus, evaluate, export, finetune, models, sets, synthetic, train
from training.network import FEWEST_KEPT, NEVER
from training.packing import batches
from training.scoring import score
from training.windows import group

TOWER = "The tower was designed by Maurice Koechlin, and built by Gustave Eiffel in 1889. It is 330 metres tall."
BRIDGE = "The bridge, opened in 1932, was built by Dorman Long for the Department of Public Works (DPW)."
ROWS = [
    sets.row("Who built the tower?", TOWER, "Gustave Eiffel", "Tower"),
    sets.row("When did the bridge open?", BRIDGE, "1932"),
    sets.row("Who painted the bridge?", BRIDGE, None),
]


@pytest.fixture(scope="module")
def shipped():
    return models.load(MODEL)


@pytest.fixture(scope="module")
def groups(shipped):
    tokenizer, rng = Tokenizer.from_str(shipped.tokenizer), Random(0)
    return [group(q, tokenizer, rng, look_alikes=4) for q in corpus.load(sets.pack(ROWS), tokenizer) for _ in range(10)]


def run(command, *arguments):
    return CliRunner().invoke(command.main, map(str, arguments), catch_exceptions=False)


def best_answer(folder, question, text):
    reader = load_reader(folder)
    span = reader.read(reader.skim(reader.prompt(question), "", text)).spans[0]
    return text[span.start : span.end].strip(" ,.")


def test_fine_tuning_teaches_a_new_answer(tmp_path):
    question, pairs = "Who built the tower?", tmp_path / "pairs.jsonl"
    pairs.write_text(json.dumps({"question": question, "context": TOWER, "answer": "Maurice Koechlin"}))
    run(finetune, pairs, tmp_path / "tuned", "--steps", 4, "--rows", 1, "--rate", 2e-4)
    assert best_answer(MODEL, question, TOWER) == "Gustave Eiffel"
    assert best_answer(tmp_path / "tuned", question, TOWER) == "Maurice Koechlin"


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (b"{", "line 2: Expecting"),
        (b"\xff", "line 2: 'utf-8'"),
        (b'{"question": "Who?"}', 'line 2: "question" and "context" must be text'),
        (b'{"question": "Who?", "context": " ", "answer": null}', "line 2: the question or the context is empty"),
        (b'{"question": "Who?", "context": "Ann did.", "answer": "Bob"}', "line 2: the context does not contain 'Bob'"),
        (b"", "has no question with an answer"),
    ],
)
def test_bad_pairs_get_one_line(tmp_path, line, complaint):
    (tmp_path / "pairs").write_bytes(b"\n" + line)
    result = run(finetune, tmp_path / "pairs", tmp_path / "out")
    assert result.exit_code == 1
    assert complaint in result.output
    assert result.output.count("\n") == 1


def test_a_mix_trains_a_smaller_model_that_can_be_scored_and_exported(tmp_path, shipped):
    mix, data, removed = tmp_path / "mix.xz", sets.pack(ROWS), shipped.layers[-1]
    sets.write_packed(mix, {"train": {"squad": data, "piaf": data}, "dev": {"own": data}})
    run(train, MODEL, mix, tmp_path / "small", "--steps", 1, "--rows", 1, "--rate", 1e-6, "--remove", removed)
    assert "own small keep 1.0  paragraph 100.0/100.0" in run(evaluate, mix, tmp_path / "small").output
    run(export, tmp_path / "small", tmp_path / "out")
    assert models.load(tmp_path / "out").layers == shipped.layers[:-1]
    assert best_answer(tmp_path / "out", "When did the bridge open?", BRIDGE) == "1932"


def test_training_and_reading_cut_text_alike(shipped):
    texts = sorted({row["context"] for path in adapt.PASSAGES.iterdir() for row in adapt.written_rows(path)})
    trained_on = Tokenizer.from_str(shipped.tokenizer).encode_batch(texts, add_special_tokens=False)
    read = map(Cutter(MODEL / "tokenizer.json").ids, texts)
    unlike = [text for text, ids, encoding in zip(texts, read, trained_on, strict=True) if ids != encoding.ids]
    assert len(unlike) <= len(texts) // 500  # the libraries round differently, so a near tie may fall either way


def test_adapting_changes_the_weights_and_still_drops_tokens(tmp_path, shipped):
    sets.write_packed(tmp_path / "mix.xz", {"train": {"squad": sets.pack(ROWS)}})
    run(adapt, MODEL, tmp_path / "mix.xz", tmp_path / "adapted", "--steps", 1, "--rows", 1)
    adapted = models.load(tmp_path / "adapted")
    assert adapted.drops_tokens
    assert not adapted.weights["span.weight"].equal(shipped.weights["span.weight"])


@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_written_answer_stands_where_its_row_says(language):
    rows = [row for row in adapt.written_rows(adapt.PASSAGES / f"{language}.jsonl") if row["answers"]]
    assert len(rows) > 1000
    for row in rows:
        ((text, start),) = map(dict.values, row["answers"])
        assert row["context"].startswith(text, start)


def test_loading_and_exporting_loses_nothing(tmp_path, shipped):
    export.export(shipped, tmp_path, float(shipped.weights["default.keep"]))
    torch.testing.assert_close(models.load(tmp_path).weights, shipped.weights)


@pytest.mark.parametrize("keep", [0.1, 0.5, 1.0])
def test_the_graphs_agree_with_the_network(shipped, groups, keep):
    """Rounding can tip a tie between two tokens, and so change what is read: the typical gap must be small."""
    skim, read = (onnxruntime.InferenceSession(MODEL / name) for name in models.GRAPHS)
    network, gaps = shipped.network(), []
    for window in (window for windows in groups for window in windows if window.answers):
        hidden, _ = skim.run(None, {"ids": np.array([window.ids])})
        start, end = read.run(None, {"hidden": hidden, "keep": np.array(keep, "f")})[0][0].T
        with torch.no_grad():
            scores = score(network, next(batches([[window]], 1)), torch.tensor([keep]))
        first, last = window.answers[0]
        gaps.append(abs(start[first] + end[last] - scores.spans[first, last - first].item()))
        assert (start > NEVER).sum() == scores.encoding.alive[0, : len(start)].sum() >= FEWEST_KEPT
    assert np.median(gaps) < 0.3


def test_packing_keeps_every_window_and_answer_in_place(groups):
    windows, answers = [], []
    for b in batches(groups, rows=2):
        ids, owner = b.ids.flatten(), b.owner.flatten()
        windows += [ids[owner == number].tolist() for number in range(len(b.heads))]
        answers += [ids[first : first + further + 1].tolist() for _, first, further in b.gold]
    given = [window for one in groups for window in one]
    assert windows == [window.ids for window in given]
    assert answers == [window.ids[first : last + 1] for window in given for first, last in window.answers]


def test_synthetic_answers_are_whole_cells_and_long_forms():
    source = sets.pack([sets.row("?", f"{BRIDGE} {TOWER}, as the old guides tell us, {n}", None) for n in range(9)])
    tables, acronyms, *_ = synthetic.made_from(source, source)
    for _, at, start, length in tables["questions"]:
        text = tables["paragraphs"][at][1]
        assert text[:start].endswith(": ")
        assert text[start + length :][:1] in ";.\n"
    said = {acronyms["paragraphs"][at][1][start:][:length] for _, at, start, length in acronyms["questions"]}
    assert said == {"Department of Public Works", "DPW"}


def test_an_answer_is_found_again_in_its_translated_sentence():
    row = sets.row("What did Marie find?", "Marie was born in Warsaw. She found the radium there.", "the radium")
    french = ["", "Qu'a trouvé Marie?", "le radium", "Marie est née à Varsovie.", "Elle y a trouvé le radium."]
    translations = dict(zip(align.parts(row), french, strict=True))
    assert align.in_french(row, translations) == sets.row("Qu'a trouvé Marie ?", " ".join(french[3:]), "radium")
    assert align.in_french(row, translations | {row["question"]: "Qu'a trouvé Louis?"}) is None


def test_models_are_averaged_by_weight():
    low, high = (models.Model({"w": torch.tensor(value)}, "") for value in (0.0, 4.0))
    assert average.mean([(low, 3), (high, 1)]).weights["w"] == 1
