import datetime

import pytest

import quoth

RECORDS = [
    {"id": "memo/a", "date": "2020-03-15", "meta": {"site": "west", "year": 2020, "tags": ["x", "y z"], "ok": True}},
    {"id": "memo/b", "date": "1500", "meta": {"site": "West", "year": "2020", "tags": ["x"]}},
    {"id": "mémo\u202f2", "date": "2021-07", "meta": {"site": "east", "ok": False, "nested": {"site": "west"}}},
    {"id": "other"},
]


@pytest.fixture(scope="module")
def docs():
    docs = quoth.Collection()
    docs.add({**record, "text": "The tower opened."} for record in RECORDS)
    return docs


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ({}, [0, 1, 2, 3]),
        ({"site": "west"}, [0]),
        ({"site": ["west", "east"]}, [0, 2]),
        ({"site": "north"}, []),
        ({"unknown": "west"}, []),
        ({"year": 2020}, [0, 1]),
        ({"year": "2020", "tags": "y z"}, [0]),
        ({"tags": "y"}, []),
        ({"ok": "false"}, [2]),
        ({"path": "memo/"}, [0, 1]),
        ({"path": ["oth", "mémo\u202f"]}, [2, 3]),
        ({"path": "m.*"}, []),
        ({"path": "é" * 4096}, []),
        ({"after": "2020-03-15"}, [0, 2]),
        ({"after": "2020-03-16"}, [2]),
        ({"before": "2020"}, [0, 1]),
        ({"after": datetime.date(1600, 1, 1), "before": "2021-06"}, [0]),
    ],
)
def test_filters(docs, found, where, expected):
    assert found(docs, "tower", where=where) == sorted((RECORDS[number]["id"], 0) for number in expected)


@pytest.mark.parametrize(
    "where",
    [
        *["site=west", [("site", "west")], {"": 1}, {1: 1}, {"site": None}, {"site": []}, {"site": {"$ne": 1}}],
        *[{"site": [["west"]]}, {"site": list(range(1001))}, {"path": ""}, {"path": 3}, {"path": "a\0"}],
        *[{"path": "\ud800"}, {"after": "May"}, {"after": "2021-02-30"}, {"after": ["2020", "2021"]}],
        {"after": "2021", "before": "2020"},
    ],
)
def test_a_malformed_filter_is_an_error(docs, where):
    with pytest.raises(quoth.InputError, match="where"):
        docs.ask("When did the tower open?", where=where, system="multitext")


def test_filters_apply_before_ranking(found):
    docs = quoth.Collection()
    docs.add({"id": number, "text": "The tower opened in 1901."} for number in range(3000))
    docs.add([{"id": "z", "text": "After many long delays, a tower opened in 1950.", "meta": {"site": "west"}}])
    assert found(docs, "tower", 1, ["YEAR$"], {"site": "west"}) == [("z", 0)]


def test_a_folder_matches_its_files_and_collections_but_not_its_sibling(tmp_path, found, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("docs", "docs2"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.txt").write_text("The tower opened.")
    (tmp_path / "docs" / "b.jsonl").write_text('{"id": "record", "text": "The tower opened."}')
    docs = quoth.Collection()
    docs.sync(tmp_path)
    for path in ("docs", "./docs/", tmp_path / "docs"):
        assert found(docs, "tower", where={"path": path}) == [(str(tmp_path / "docs" / "a.txt"), 0), ("record", 0)]
