"""The three kinds of record in the index: a document's head, its passages, and a synced file.

A document's records share a shard, so one search sees them all at one moment.
"""

import hashlib
import os
from base64 import b64decode, b64encode
from collections.abc import Iterator

from quoth.errors import InputError
from quoth.index.fingerprints import analyser_fingerprint
from quoth.index.opensearch.client import Json, ndjson
from quoth.index.prepared import Prepared
from quoth.index.protocol import SourceState
from quoth.passages import Origin, Passage

FORMAT = 1
MAX_OFFSET = 2**31 - 1
SHARDS = "QUOTH_OPENSEARCH_SHARDS"
IS_LIVE = {"exists": {"field": "live.version"}}
IS_PASSAGE = {"exists": {"field": "version"}}
IS_UNSETTLED = {"exists": {"field": "loose.version"}}

_DEFAULT_SHARDS, _MAX_SHARDS = 3, 1024
_FOUND = {"type": "keyword", "doc_values": False}
_SORTED = {"type": "keyword"}
_SUMMED = {"type": "integer", "index": False}
_SEARCHED_ONLY = ["terms", "labels", "paths", "day", "language", "length", "distinct"]
# Fields that are not listed are stored, but not searched.
_HEAD = {
    "doc": _SORTED,
    "live": {"properties": {"version": _SORTED, "source": _FOUND, "analyser": _FOUND}},
    "loose": {"properties": {"version": _SORTED}},
}
_PASSAGE = {
    "version": _SORTED,
    "start": {"type": "integer"},
    "end": {"type": "integer"},
    "terms": {"type": "text", "analyzer": "whitespace", "index_options": "freqs"},
    "labels": _FOUND,  # QA-Tokens and metadata
    "paths": _FOUND,
    "day": {"type": "integer"},
    "language": _SORTED,
    "length": _SUMMED,
    "distinct": _SUMMED,
}
_FILE = {"file": _SORTED}


def definition() -> Json:
    return {
        # Writers refresh between whole changes; a timer would do it in the middle of one.
        "settings": {"number_of_shards": _shards(), "auto_expand_replicas": "0-1", "refresh_interval": -1},
        "mappings": {
            "_meta": meta(),
            "dynamic": False,
            "_source": {"excludes": _SEARCHED_ONLY},
            "properties": {**_HEAD, **_PASSAGE, **_FILE},
        },
    }


def meta() -> Json:
    return {"quoth": {"format": FORMAT, "analyser": analyser_fingerprint()}}


def key_of(name: str) -> str:
    """OpenSearch's ids stop at 512 bytes, and ours do not."""
    return hashlib.blake2b(name.encode(), digest_size=16).hexdigest()


def head_address(doc: str) -> Json:
    return {"_id": (key := key_of(doc)), "routing": key}


def live_record(document: Prepared, version: str) -> Json:
    return {
        "version": version,
        "passages": len(document.passages),
        "title": document.origin.title,
        "date": document.origin.date,
        "source": document.source,
        "digest": document.digest,
        "analyser": analyser_fingerprint(),
        "structure": b64encode(document.structure).decode(),
    }


def write_passages(document: Prepared, version: str) -> Iterator[bytes]:
    facets, routing = document.facets, key_of(document.origin.doc)
    ends = [*(passage.start for passage in document.passages), MAX_OFFSET][1:]
    for number, (passage, end) in enumerate(zip(document.passages, ends, strict=True)):
        terms = passage.terms.split()
        record = {
            **document.origin._asdict(),
            "version": version,
            "start": passage.start,
            "end": end,
            "packed": b64encode(passage.packed).decode(),
            "terms": passage.terms,
            "labels": [*facets.labels, *passage.qa_tokens.split()],
            "paths": facets.paths,
            "day": facets.day,
            "language": passage.language,
            "length": len(terms),
            "distinct": len(set(terms)),
        }
        yield ndjson({"index": {"_id": f"{version}.{number}", "routing": routing}}, record)


def delete_passages(doc: str, version: str, count: int) -> Iterator[bytes]:
    """By id, because deleting by query misses what has not been refreshed."""
    routing = key_of(doc)
    return (ndjson({"delete": {"_id": f"{version}.{number}", "routing": routing}}) for number in range(count))


def read_passage(record: Json) -> Passage:
    origin = Origin(record["doc"], record["title"], record["date"])
    return Passage.unpack(origin, record["start"], b64decode(record["packed"]))


def write_file(path: str, state: SourceState | None) -> bytes:
    address = {"_id": f"file.{key_of(path)}"}
    if state is None:
        return ndjson({"delete": address})
    return ndjson({"index": address}, {"file": path, **state._asdict()})


def _shards() -> int:
    given = os.environ.get(SHARDS) or str(_DEFAULT_SHARDS)
    if not (given.isdecimal() and 1 <= int(given) <= _MAX_SHARDS):
        raise InputError(f"{SHARDS} must be a number from 1 to {_MAX_SHARDS}, not {given!r}")
    return int(given)
