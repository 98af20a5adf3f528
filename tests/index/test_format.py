"""An index that format 1 wrote must always open whole. Never regenerate format-1.zip."""

import hashlib
import shutil
from pathlib import Path

import quoth
from quoth import compression
from quoth.documents import Block, BlockKind, Document

LEASE = Document(
    id="/files/lease.pdf",
    text="Term\n\nThe lease ends on 30 June 2031.\fItem: rent; Amount: 1,200 euros\n",
    title="Lease",
    date="2021-07-01",
    meta={"site": "west", "tags": ["signed", 2]},
    blocks=(Block(0, 4, BlockKind.HEADING, 1), Block(6, 37), Block(38, 69, BlockKind.ROW)),
    pages=(0, 38),
)
NOTE = Document("note", "L’e\u0301cole a ouvert en 1950\u00a0! 😀", language="fr", blocks=(Block(0, 29),))
BLANK = Document("blank", " \n")


def test_format_1_opens_whole(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format-1.zip"), tmp_path)
    with quoth.Collection(tmp_path, create=False) as docs:
        assert [docs.get(doc) for doc in docs] == [LEASE, BLANK, NOTE]
        where = {"site": "west", "after": "2021", "path": "/files/"}
        best = docs.ask("When does the lease end?", where=where, system="predictive").candidates[0]
        assert (best.text, best.value, best.evidence[0].page) == ("30 June 2031", "2031-06-30", 1)
        with docs._index.writer() as writer:
            assert list(writer.documents_from(LEASE.id)) == list(writer.sources("/files")) == [LEASE.id]
        docs.remove("note")
        assert len(docs) == 2


def test_the_dictionary_that_stored_text_refers_to_never_changes():
    assert hashlib.sha256(compression._DICTIONARY).hexdigest()[:16] == "8f7694c646242d84"
