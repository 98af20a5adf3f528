"""Read and prepare ordinary files. This runs in worker processes."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from quoth.documents import Document
from quoth.errors import UnreadableFileError
from quoth.formats import gathering_cautions, read_file
from quoth.index.prepared import Prepared, digest, prepare
from quoth.ingest.walk import File


class FileTask(NamedTuple):
    file: File
    language: str | None
    held_digest: str | None


class FileResult(NamedTuple):
    file: File
    prepared: Prepared | None = None  # None if the index holds this version, or on an error
    warning: str = ""
    error: str = ""
    may_pass: bool = False  # the error came from the system, so another try may work


def read_documents(path: str, language: str | None) -> Iterator[Document]:
    for document in read_file(Path(path)):
        yield replace(document, language=language) if language and not document.language else document


def prepare_files(tasks: list[FileTask]) -> list[FileResult]:
    results: list[FileResult] = []
    changed: list[tuple[File, Document, str]] = []
    for file, language, held_digest in tasks:
        try:
            with gathering_cautions() as cautions:
                (document,) = read_documents(file.path, language)
        except UnreadableFileError as error:
            results.append(FileResult(file, error=str(error), may_pass=isinstance(error.__cause__, OSError)))
            continue
        if held_digest and digest(document, file.path) == held_digest:
            results.append(FileResult(file))
        else:
            changed.append((file, document, warning(file.path, cautions)))
    prepared = prepare([(document, file.path) for file, document, _ in changed])
    return results + [FileResult(file, new, said) for (file, _, said), new in zip(changed, prepared, strict=True)]


def warning(path: str, cautions: list[str]) -> str:
    return f"{path}: {cautions[0]}" if cautions else ""
