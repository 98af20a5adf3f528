"""Files in, documents out. A module per format, each imported when its first file is read."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path, PurePath
from typing import Any, BinaryIO

from quoth.documents import Document
from quoth.errors import InputError, UnreadableFileError, errors_at
from quoth.formats.cautions import gathering_cautions
from quoth.formats.decoding import decode, json_objects
from quoth.formats.limits import MAX_FILE_BYTES, too_large
from quoth.formats.records import document_from_record
from quoth.formats.trec import sgml_records

__all__ = [
    "decode",
    "document_from_record",
    "gathering_cautions",
    "is_collection",
    "is_supported",
    "json_lines",
    "naming_errors",
    "numbered_documents",
    "parsing",
    "read_bytes",
    "read_file",
]

# Each module has `read(data: bytes) -> Document`.
_SUFFIXES = {
    "text": (".txt", ".text", ".log"),
    "markdown": (".md", ".markdown"),
    "rst": (".rst",),
    "pdf": (".pdf",),
    "office.docx": (".docx",),
    "office.pptx": (".pptx",),
    "office.odt": (".odt",),
    "office.xlsx": (".xlsx", ".xlsm"),
    "csv": (".csv", ".tsv"),
    "eml": (".eml",),
    "html": (".html", ".htm", ".xhtml"),
}
_MODULES = {suffix: module for module, suffixes in _SUFFIXES.items() for suffix in suffixes}
# Most files without a suffix are programs or data. These are text by custom.
_TEXT_NAMES = frozenset(
    {"authors", "changelog", "changes", "contributing", "copying", "copyright", "credits", "faq", "history"}
    | {"install", "licence", "license", "lisezmoi", "news", "notice", "readme", "todo"}
)


def is_collection(name: str) -> bool:
    """Whether a file of this name holds many documents, each with its own id."""
    return name.lower().endswith((".jsonl", ".jsonl.gz")) or _is_sgml(name)


def is_supported(name: str) -> bool:
    return is_collection(name) or _module_for(name) is not None


def read_file(path: Path) -> Iterator[Document]:
    """The file's document, whose id is the path, or a collection's documents one by one."""
    with naming_errors(str(path)), path.open("rb") as stream:
        yield from _read(str(path), stream)


def read_bytes(name: str, data: bytes) -> Iterator[Document]:
    """The same as `read_file`, for a file that is in memory."""
    with naming_errors(name):
        yield from _read(name, io.BytesIO(data))


def json_lines(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object of a JSON Lines file, gzipped or not, after its line number."""
    with naming_errors(str(path)), path.open("rb") as stream:
        yield from json_objects(_unzipped(path.name, stream if stream.seekable() else io.BytesIO(stream.read())))


def numbered_documents(path: Path) -> Iterator[tuple[int, Document]]:
    """Each document of a collection, after its line number."""
    with naming_errors(str(path)), path.open("rb") as stream:
        yield from _read_collection(path.name, stream)


@contextmanager
def parsing(path: Path) -> Iterator[bytes]:
    """A file's bytes, unzipped. An error raised while they are parsed gains the file's name."""
    with naming_errors(str(path)), path.open("rb") as stream:
        data = _unzipped(path.name, stream).read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise too_large("the file", MAX_FILE_BYTES)
        yield data


def _is_sgml(name: str) -> bool:
    return name.lower().removesuffix(".gz").endswith((".sgml", ".sgm", ".trec"))


def _module_for(name: str) -> str | None:
    path = PurePath(name.lower().replace(".rst.txt", ".rst"))  # as Sphinx names the sources that it publishes
    return "text" if path.name in _TEXT_NAMES else _MODULES.get(path.suffix)


def _read(name: str, stream: BinaryIO) -> Iterator[Document]:
    if is_collection(name):
        return (document for _, document in _read_collection(name, stream))
    return iter([_read_document(name, stream)])


def _read_document(name: str, stream: BinaryIO) -> Document:
    module = _module_for(name)
    if module is None:
        suffix = PurePath(name).suffix.lower()
        raise InputError(f"unsupported format ({suffix or 'no suffix'})")
    if stream.seek(0, io.SEEK_END) > MAX_FILE_BYTES:
        raise too_large("the file", MAX_FILE_BYTES)
    stream.seek(0)
    document: Document = import_module(f"{__name__}.{module}").read(stream.read())
    return replace(document, id=name)


def _read_collection(name: str, stream: BinaryIO) -> Iterator[tuple[int, Document]]:
    records = sgml_records if _is_sgml(name) else json_objects
    for number, record in records(_unzipped(name, stream)):
        with errors_at(f"line {number}"):
            document = document_from_record(record)
        yield number, document


def _unzipped(name: str, stream: BinaryIO) -> BinaryIO | gzip.GzipFile:
    return gzip.GzipFile(fileobj=stream) if name.lower().endswith(".gz") else stream


@contextmanager
def naming_errors(name: str) -> Iterator[None]:
    """Turn whatever goes wrong into one line that names the file."""
    try:
        yield
    except InputError as error:
        raise UnreadableFileError(f"{name}: {error}") from None
    except (MemoryError, ImportError):
        raise  # the machine's fault, not the file's
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise UnreadableFileError(f"{name}: corrupt or cut short ({error})") from error
    except Exception as error:  # parsers fail on damaged files in ways that none of them lists
        detail = " ".join(str(error).split())[:120] or type(error).__name__
        cause = getattr(error, "strerror", None) or f"corrupt, or not the format that its name says ({detail})"
        raise UnreadableFileError(f"{name}: {cause}") from error
