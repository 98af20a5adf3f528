"""Quoth answers factual questions from your own documents, in English and French, by quoting them."""

from quoth.api import acronyms, analyze, annotate, annotate_xml, ask, choose, read_documents, validate, warm_up
from quoth.cache import cache_entries, clear_cache
from quoth.collection import Collection
from quoth.documents import Document
from quoth.errors import (
    IndexBusyError,
    InputError,
    MissingExtraError,
    QuothError,
    RejectedDocumentsError,
    UnknownDocumentError,
    UnreadableFileError,
)
from quoth.index.filters import RemoteWhere, Where
from quoth.ingest import FileOutcome, Outcome, SyncError, SyncReport
from quoth.language import CODES as LANGUAGES
from quoth.passages import Origin
from quoth.question import Analysis
from quoth.results import (
    Annotation,
    Candidate,
    Choice,
    Evidence,
    Excerpt,
    PageStart,
    Reason,
    Result,
    SpanType,
    Step,
    Validation,
    Verdict,
)
from quoth.systems import SYSTEM_NAMES
from quoth.systems.multitext import MultiText
from quoth.systems.pipeline import Effort, System
from quoth.systems.predictive import Predictive
from quoth.systems.prodicos import Prodicos

__version__ = "0.1.0"

__all__ = [
    "LANGUAGES",
    "SYSTEM_NAMES",
    "Analysis",
    "Annotation",
    "Candidate",
    "Choice",
    "Collection",
    "Document",
    "Effort",
    "Evidence",
    "Excerpt",
    "FileOutcome",
    "IndexBusyError",
    "InputError",
    "MissingExtraError",
    "MultiText",
    "Origin",
    "Outcome",
    "PageStart",
    "Predictive",
    "Prodicos",
    "QuothError",
    "Reason",
    "RejectedDocumentsError",
    "RemoteWhere",
    "Result",
    "SpanType",
    "Step",
    "SyncError",
    "SyncReport",
    "System",
    "UnknownDocumentError",
    "UnreadableFileError",
    "Validation",
    "Verdict",
    "Where",
    "acronyms",
    "analyze",
    "annotate",
    "annotate_xml",
    "ask",
    "cache_entries",
    "choose",
    "clear_cache",
    "read_documents",
    "validate",
    "warm_up",
]
