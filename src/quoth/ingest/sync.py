"""Add, update and remove only what changed under the paths given."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeAlias

from quoth.documents import Document
from quoth.errors import InputError
from quoth.formats import is_collection, numbered_documents
from quoth.index.prepared import digest
from quoth.index.protocol import Index, SourceState, Writer
from quoth.index.workers import batches, in_workers, prepare_all
from quoth.ingest.files import FileResult, FileTask, prepare_files, read_documents
from quoth.ingest.ledger import Ledger
from quoth.ingest.report import FileOutcome, Outcome, SyncError, SyncReport
from quoth.ingest.walk import File, Walk, is_unplugged, resolve_root, walk

Progress: TypeAlias = Callable[[int, int], None]  # bytes done, and bytes in all


def sync(
    index: Index, paths: Sequence[str | os.PathLike[str]], language: str | None, progress: Progress | None
) -> SyncReport:
    roots = [resolve_root(path) for path in paths]
    with index.writer() as writer, closing(Ledger()) as ledger:
        report = _Sync(writer, ledger, walk(roots), language, progress).run()
    if fatal := [file.message for file in report.failed if file.path in roots or is_collection(file.path)]:
        raise SyncError(fatal[0], report)
    return report


class _Sync:
    def __init__(
        self, writer: Writer, ledger: Ledger, found: Walk, language: str | None, progress: Progress | None
    ) -> None:
        self._writer, self._ledger, self._found = writer, ledger, found
        self._language, self._progress = language, progress
        self._known = {path: state for root in found.roots for path, state in writer.sources(root).items()}
        self._outcomes = dict(found.passed_over)
        self._done = self._total = 0

    def run(self) -> SyncReport:
        changed = [file for _, file in sorted(self._found.files.items()) if self._has_changed(file)]
        vanished = {path for path in self._known.keys() - self._found.files.keys() if self._has_vanished(path)}
        releasing = vanished | {file.path for file in changed}  # their ids may move to another file
        collections = [file for file in changed if is_collection(file.path) and self._check(file, releasing)]
        ordinary = [file for file in changed if not is_collection(file.path)]
        self._total += sum(file.size for file in ordinary)
        # Additions come first, so that a document that moves between files is never absent.
        self._load_collections(collections)
        self._load_files(ordinary)
        for file in collections:
            self._drop_unclaimed(file.path)
            self._settle(file)
        for path in sorted(vanished):
            self._drop_unclaimed(path)
            self._writer.set_source(path, None)
            self._note(path, Outcome.REMOVED)
        return SyncReport([outcome for _, outcome in sorted(self._outcomes.items())])

    def _has_changed(self, file: File) -> bool:
        known = self._known.get(file.path)
        if known is None or known.stamp != self._stamp(file):
            return True
        self._note(file.path, Outcome.FAILED if known.error else Outcome.UNCHANGED, known.error)
        return False

    def _has_vanished(self, path: str) -> bool:
        """Only proof counts. A file that was merely not seen may be hidden, or in a folder that is unreadable."""
        try:
            if os.path.realpath(path, strict=True) == path and Path(path).is_file():
                return False
        except (FileNotFoundError, NotADirectoryError):
            if is_unplugged(path, self._known[path].stamp):
                root = next(root for root in self._found.roots if Path(path).is_relative_to(root))
                raise InputError(f"{root}: {path} was on a drive that is no longer there") from None
        except OSError:
            return False
        return True

    def _check(self, collection: File, releasing: set[str]) -> bool:
        """Read a collection through before changing anything, so that a bad line or id costs nothing."""
        size = 0

        def ids() -> Iterator[tuple[int, str]]:
            nonlocal size
            for lines in batches(numbered_documents(Path(collection.path)), lambda line: len(line[1].text)):
                held = self._writer.held([document.id for _, document in lines])
                for line, document in lines:
                    if document.id in held and (other := held[document.id].source) not in releasing:
                        place = other or "a document that was added directly"
                        raise InputError(f"{collection.path}: line {line}: the id {document.id!r} is taken by {place}")
                    size += len(document.text)
                    yield line, document.id

        try:
            self._ledger.claim(collection.path, ids())
        except InputError as error:
            releasing.discard(collection.path)
            self._note(collection.path, Outcome.FAILED, str(error))
            return False
        self._total += size
        self._note(collection.path, Outcome.UNCHANGED if collection.path in self._known else Outcome.ADDED)
        return True

    def _load_collections(self, collections: list[File]) -> None:
        for batch in prepare_all(pair for file in collections for pair in self._new_versions(file.path)):
            self._writer.put(batch)

    def _new_versions(self, source: str) -> Iterator[tuple[Document, str]]:
        for documents in batches(read_documents(source, self._language), lambda document: len(document.text)):
            held = self._writer.held([document.id for document in documents])
            for document in documents:
                if document.id not in held or held[document.id].digest != digest(document, source):
                    self._note_change(source)
                    yield document, source
            self._advance(sum(len(document.text) for document in documents))

    def _load_files(self, files: list[File]) -> None:
        digests = {doc: held.digest for doc, held in self._writer.held([file.path for file in files]).items()}
        # The largest go first, so that no core is left alone with one at the end.
        files = sorted(files, key=lambda file: -file.size)
        tasks = (FileTask(file, self._language, digests.get(file.path)) for file in files)
        for results in in_workers(prepare_files, batches(tasks, lambda task: task.file.size)):
            self._writer.put([result.prepared for result in results if result.prepared])
            for result in results:
                self._record(result, is_new=result.file.path not in digests)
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

    def _drop_unclaimed(self, source: str) -> None:
        for docs in batches(self._ledger.unclaimed(self._writer.documents_from(source)), len):
            self._writer.delete(docs)
            self._note_change(source)

    def _settle(self, file: File, error: str = "") -> None:
        self._writer.set_source(file.path, SourceState(self._stamp(file), error))

    def _stamp(self, file: File) -> str:
        return f"{file.stamp} {self._language or ''}"

    def _note(self, path: str, outcome: Outcome, message: str = "") -> None:
        self._outcomes[path] = FileOutcome(path, outcome, message)

    def _note_change(self, path: str) -> None:
        if path in self._known:
            self._note(path, Outcome.UPDATED)

    def _advance(self, size: int) -> None:
        self._done += size
        if self._progress:
            self._progress(self._done, self._total)
