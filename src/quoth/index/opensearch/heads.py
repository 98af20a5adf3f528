"""A document's head: the one record that says which version of its passages is live.

OpenSearch has no transactions, but it can replace one record on condition that nobody else has. So a loader
1. claims a version in the head, which lists it as loose: readers pass over loose versions;
2. writes that version's passages;
3. commits: the version becomes live and the old one loose, in one write;
4. deletes the old passages, and then strikes them off the list.
Whatever a crash leaves is therefore hidden, and listed for the next writer to sweep.

Each commit starts a new generation, which voids the claims of rival loaders: they start again.
"""

import secrets
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from quoth.index.fingerprints import analyser_fingerprint
from quoth.index.opensearch.client import CONFLICT, Client, Json, ndjson, reason
from quoth.index.opensearch.schema import head_address, key_of, live_record
from quoth.index.prepared import Prepared

_CLAIM_SECONDS = 3600  # after which its loader is taken for dead


def _new_generation() -> str:
    return secrets.token_hex(8)


@dataclass
class Head:
    doc: str
    generation: str = field(default_factory=_new_generation)
    live: Json | None = None
    loose: list[Json] = field(default_factory=list)  # {"version", "passages", "until"}

    def holds(self, document: Prepared) -> bool:
        return self.live is not None and self.live["digest"] == document.digest and not self.is_outdated

    @property
    def is_outdated(self) -> bool:
        return self.live is not None and self.live["analyser"] != analyser_fingerprint()

    @property
    def dead(self) -> list[Json]:
        """The loose versions that can never be committed."""
        return [entry for entry in self.loose if not entry["version"].startswith(self.generation)]

    def version_for(self, document: Prepared) -> str:
        """Loaders with the same text get the same version, so they write the same records and never clash."""
        return self.generation + key_of(document.digest + analyser_fingerprint())[:12]

    def claim(self, document: Prepared) -> None:
        self._list(self.version_for(document), len(document.passages), until=time.time() + _CLAIM_SECONDS)

    def commit(self, document: Prepared, version: str) -> None:
        """Make a claimed version live, unless the claim is void."""
        if version.startswith(self.generation):
            self.remove()
            self._strike(version)
            self.live = live_record(document, version)
        else:
            self.abandon(document, version)

    def abandon(self, document: Prepared, version: str) -> None:
        if not self.live or self.live["version"] != version:
            self._list(version, len(document.passages), until=0)
            self.expire_claims()

    def remove(self) -> None:
        if self.live:
            self._list(self.live["version"], self.live["passages"], until=0)
        self.live, self.generation = None, _new_generation()

    def expire_claims(self) -> None:
        if any(entry["until"] < time.time() and entry not in self.dead for entry in self.loose):
            self.generation = _new_generation()

    def forget(self, swept: list[Json]) -> None:
        """A void claim stays listed until it runs out, since its loader may still be writing."""
        self.loose = [entry for entry in self.loose if entry not in swept or entry["until"] > time.time()]

    def _list(self, version: str, passages: int, until: float) -> None:
        self._strike(version)
        self.loose = [*self.loose, {"version": version, "passages": passages, "until": int(until)}]

    def _strike(self, version: str) -> None:
        self.loose = [entry for entry in self.loose if entry["version"] != version]


def change_heads(
    client: Client, docs: Collection[str], change: Callable[[Head], None]
) -> tuple[dict[str, Head], dict[str, str]]:
    """Read, change and write back each head, again if someone else came between.

    Returns the heads as written, and the server's reason for each that it would not take.
    """
    heads: dict[str, Head] = {}
    failures: dict[str, str] = {}
    while docs:
        writes = {}
        for doc, stored in zip(docs, client.get([head_address(doc) for doc in docs]), strict=True):
            heads[doc] = head = Head(**stored["_source"]) if stored["found"] else Head(doc)
            change(head)
            if write := _write(head, stored):
                writes[doc] = write
        docs = []
        for doc, outcome in zip(writes, client.bulk(list(writes.values())), strict=True):
            if outcome["status"] == CONFLICT:
                docs.append(doc)
            elif "error" in outcome:
                failures[doc] = reason(outcome["error"])
                del heads[doc]
    return heads, failures


def _write(head: Head, stored: Json) -> bytes | None:
    address, is_empty = head_address(head.doc), not (head.live or head.loose)
    if not stored["found"]:
        return None if is_empty else ndjson({"create": address}, vars(head))
    if vars(head) == stored["_source"]:
        return None
    address |= {"if_seq_no": stored["_seq_no"], "if_primary_term": stored["_primary_term"]}
    return ndjson({"delete": address}) if is_empty else ndjson({"index": address}, vars(head))
