"""One set of taggers for every system."""

from quoth.annotators.acronyms import Acronym, find_acronyms, is_acronym_of
from quoth.annotators.numbers import number_pattern, ordinal_pattern, parse_number, parse_ordinal
from quoth.annotators.spans import find_spans, find_spans_in_all, outermost
from quoth.annotators.time import find_times
from quoth.annotators.units import in_base_units

__all__ = [
    "Acronym",
    "find_acronyms",
    "find_spans",
    "find_spans_in_all",
    "find_times",
    "in_base_units",
    "is_acronym_of",
    "number_pattern",
    "ordinal_pattern",
    "outermost",
    "parse_number",
    "parse_ordinal",
]
