"""The neural reader and its runtime."""

from quoth.reader.runtime import MODEL, Reader, Reading, Skim, SpanOdds, load_reader, usual_keep

__all__ = ["MODEL", "Reader", "Reading", "Skim", "SpanOdds", "load_reader", "usual_keep"]
