import pytest

from quoth.evaluate import score


def line(identifier, *answers):
    return {"id": identifier, "answers": [{"text": text, "doc": doc, "confidence": 0.5} for text, doc in answers]}


def test_strict_and_lenient():
    key = [{"id": str(n), "patterns": ["right"], "docs": ["good"]} for n in range(4)]
    run = [
        line("0", ("Right", "good")),
        line("1", ("right", "other"), ("wrong", "good"), ("right", "good")),
        line("2", ("wrong", "good"), ("right", "other")),
    ]
    measures = score(key, run)
    assert measures["strict"] == {"mrr": 0.3333, "found": 2, "not_found": 2, "not_found_percent": 50}
    assert measures["lenient"] == {"mrr": 0.625, "found": 3, "not_found": 1, "not_found_percent": 25}


def test_long_fragments_and_late_ranks_are_wrong():
    key = [{"id": 1, "patterns": ["right"]}]
    long = [line("1", ("right " + "é" * 23, "d"))]
    assert (score(key, long)["mrr"], score(key, long, fragment_bytes=250)["mrr"]) == (0, 1)
    assert score(key, [line(1, *[("wrong", "d")] * 5, ("right", "d"))])["mrr"] == 0
    assert score(key, long)["strict"] is None


@pytest.mark.parametrize(
    ("text", "language", "size", "exact", "f1"),
    [
        ("the Vasa!", "en", None, 100, 100),
        ("le Vasa", "fr", None, 100, 100),
        ("warship Vasa", "en", None, 0, 66.7),
        ("warship Vasa", "en", 50, 100, 100),
        ("Vasaloppet", "en", 50, 0, 0),
    ],
)
def test_gold_answers(text, language, size, exact, f1):
    measures = score([{"id": 1, "answers": ["Vasa"]}], [line(1, (text, "d"))], language, size)
    assert (measures["exact"], measures["f1"]) == (exact, f1)


def test_judgments_overrule_patterns():
    key = [{"id": 1, "patterns": ["Paris"], "judgments": [{"doc": "d", "text": "Paris Hilton", "judgment": -1}]}]
    assert score(key, [line(1, ("Paris Hilton", "d"), ("Paris", "d"))])["mrr"] == 0.5


def test_calibration_and_unanswerable_questions():
    key = [{"id": n, "answers": ["yes"], "docs": ["d"]} for n in range(20)] + [{"id": "x", "answers": [], "docs": []}]
    measures = score(key, [line(n, ("yes" if n % 2 else "no", "d")) for n in range(20)])
    assert (measures["n"], measures["calibration_error"]) == (20, 0)
    assert score(key, [line(n, ("yes", "d")) for n in range(20)])["calibration_error"] == 0.5
