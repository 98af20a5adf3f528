"""Add, update and remove only what changed under the paths given."""

import hashlib
import os
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import TypeAlias

from quoth.documents import Document
from quoth.errors import UnreadableFileError
from quoth.formats import gathering_cautions, is_collection
from quoth.index.fingerprints import formats_fingerprint
from quoth.index.prepared import digest
from quoth.index.protocol import Index, SourceState, Writer
from quoth.index.workers import batches, in_workers, prepare_all
from quoth.ingest.claims import Claims, taken
from quoth.ingest.files import FileResult, FileTask, prepare_files, read_documents, warning
from quoth.ingest.report import FileOutcome, Outcome, SyncError, SyncReport
from quoth.ingest.vanished import vanished
from quoth.ingest.walk import File, Walk, resolve_root, walk

Progress: TypeAlias = Callable[[int, int], None]  # bytes done, and bytes in all, which grow until work starts


def sync(
    index: Index, paths: Sequence[str | os.PathLike[str]], language: str | None, progress: Progress | None
) -> SyncReport:
    roots = [resolve_root(path) for path in paths]
    with index.writer() as writer:
        report = _Sync(writer, walk(roots), language, progress).run()
    if fatal := [file.message for file in report.failed if file.path in roots or _may_hold_documents(file.path)]:
        raise SyncError(fatal[0], report)
    return report


def _may_hold_documents(path: str) -> bool:
    """A log in JSON Lines, or DocBook in SGML, shows from its first record that it is no collection."""
    if not is_collection(path):
        return False
    try:
        with gathering_cautions():
            next(read_documents(path, None), None)
    except UnreadableFileError as error:
        return error.__cause__ is not None  # it could not be read that far
    return True


class _Sync:
    def __init__(self, writer: Writer, found: Walk, language: str | None, progress: Progress | None) -> None:
        self._writer, self._found = writer, found
        self._language, self._progress = language, progress
        self._known = {path: state for root in found.roots for path, state in writer.sources(root).items()}
        self._outcomes = dict(found.passed_over)
        self._done = self._total = 0

    def run(self) -> SyncReport:
        changed = [file for _, file in sorted(self._found.files.items()) if self._has_changed(file)]
        gone = vanished(self._found, {path: state.stamp.partition(":")[0] for path, state in self._known.items()})
        if changed or gone:
            reserved = {path for path in self._found.files if not is_collection(path)}
            with closing(Claims(self._writer, {*gone, *(file.path for file in changed)}, reserved)) as claims:
                self._apply(changed, gone, claims)
        return SyncReport([outcome for _, outcome in sorted(self._outcomes.items())])

    def _apply(self, changed: list[File], gone: list[str], claims: Claims) -> None:
        collections = self._checked([file for file in changed if is_collection(file.path)], claims)
        tasks = self._tasks([file for file in changed if not is_collection(file.path)], claims)
        self._total += sum(task.file.size for task in tasks)
        self._advance(0)
        # Additions come first, so that a document that moves between files is never absent.
        with gathering_cautions():  # they were noted when the collections were checked
            self._load_collections(collections)
        self._load_files(tasks)
        for file in collections:
            self._drop_unclaimed(file.path, claims)
            self._settle(file)
        for path in gone:
            self._drop_unclaimed(path, claims)
            self._writer.set_source(path, None)
            self._note(path, Outcome.REMOVED)

    def _has_changed(self, file: File) -> bool:
        known = self._known.get(file.path)
        if known is None or known.stamp != self._stamp(file):
            return True
        self._note(file.path, Outcome.FAILED if known.error else Outcome.UNCHANGED, known.error)
        return False

    def _checked(self, collections: list[File], claims: Claims) -> list[File]:
        """The collections that can be loaded. Their size as text is known only once they are read."""
        sizes: Counter[str] = Counter()

        def count(path: str, size: int) -> None:
            sizes[path] += size
            self._total += size
            self._advance(0)

        for file in collections:
            with gathering_cautions() as cautions:
                claims.check(file.path, partial(count, file.path))
            outcome = Outcome.UNCHANGED if file.path in self._known else Outcome.ADDED
            self._note(file.path, outcome, warning(file.path, cautions))
        claims.settle()
        for path, message in claims.refused.items():
            self._total -= sizes[path]
            self._note(path, Outcome.FAILED, message)
        return [file for file in collections if file.path not in claims.refused]

    def _tasks(self, files: list[File], claims: Claims) -> list[FileTask]:
        """The largest go first, so that no core is left alone with one at the end."""
        held = self._writer.held([file.path for file in files])
        tasks = []
        for file in sorted(files, key=lambda file: -file.size):
            version = held.get(file.path)
            if version and not claims.is_released_by(version.source):
                self._note(file.path, Outcome.FAILED, f"{file.path}: {taken(file.path, version.source)}")
            else:
                tasks.append(FileTask(file, self._language, version.digest if version else None))
        return tasks

    def _load_collections(self, collections: list[File]) -> None:
        sizes: deque[int] = deque()  # of the documents that are being prepared

        def new_versions() -> Iterator[tuple[Document, str]]:
            for file in collections:
                for document in self._changed_in(file.path):
                    sizes.append(len(document.text))
                    yield document, file.path

        for batch in prepare_all(new_versions()):
            self._writer.put(batch)
            self._advance(sum(sizes.popleft() for _ in batch))

    def _changed_in(self, source: str) -> Iterator[Document]:
        for documents in batches(read_documents(source, self._language), lambda document: len(document.text)):
            held = self._writer.held([document.id for document in documents])
            unchanged = 0
            for document in documents:
                if document.id in held and held[document.id].digest == digest(document, source):
                    unchanged += len(document.text)
                else:
                    self._note_change(source)
                    yield document
            self._advance(unchanged)

    def _load_files(self, tasks: list[FileTask]) -> None:
        new = {task.file.path for task in tasks if task.held_digest is None}
        for results in in_workers(prepare_files, tasks, lambda task: task.file.size):
            self._writer.put([result.prepared for result in results if result.prepared])
            for result in results:
                self._record(result, is_new=result.file.path in new)
            self._advance(sum(result.file.size for result in results))

    def _record(self, result: FileResult, is_new: bool) -> None:
        if not result.may_pass:
            self._settle(result.file, result.error)
        if result.error:
            self._note(result.file.path, Outcome.FAILED, result.error)
        elif result.prepared:
            self._note(result.file.path, Outcome.ADDED if is_new else Outcome.UPDATED, result.warning)
        else:
            self._note(result.file.path, Outcome.UNCHANGED)

    def _drop_unclaimed(self, source: str, claims: Claims) -> None:
        for docs in batches(claims.unclaimed(self._writer.documents_from(source)), len):
            self._writer.delete(docs)
            self._note_change(source)

    def _settle(self, file: File, error: str = "") -> None:
        self._writer.set_source(file.path, SourceState(self._stamp(file), error))

    def _stamp(self, file: File) -> str:
        """Changes with the file, or with the way it would be read. Its drive stays legible."""
        reading = f"{file.version} {self._language} {formats_fingerprint()}"
        return f"{file.device}:{hashlib.blake2b(reading.encode(), digest_size=8).hexdigest()}"

    def _note(self, path: str, outcome: Outcome, message: str = "") -> None:
        self._outcomes[path] = FileOutcome(path, outcome, message)

    def _note_change(self, path: str) -> None:
        if path in self._known:
            self._note(path, Outcome.UPDATED, self._outcomes[path].message if path in self._outcomes else "")

    def _advance(self, size: int) -> None:
        self._done += size
        if self._progress:
            self._progress(self._done, self._total)
