"""Dates, times, ranges and durations, with their ISO 8601 values.

`phrases` finds the few places worth a look, `grammar` matches a language's rules there, `moments` reads
what they matched, `readings` joins the pieces, and `values` resolves them against the document's date.
"""

from quoth.annotators.time.markup import temporal_xml
from quoth.annotators.time.tagger import find_times, find_times_in_all
from quoth.annotators.time.values import date_parts

__all__ = ["date_parts", "find_times", "find_times_in_all", "temporal_xml"]
