"""What a text file holds around its text: lists of contents, and the heads and feet of printed pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

# A section's number and title, perhaps after a bullet or "Chapter", and the line that it wraps onto.
_NUMBERED = re.compile(
    r"^[ \t]*+(?:(?:[^\w\s]|o|[A-Z][a-z]{3,8})[ \xa0])?((?:\d{1,2}|[A-Z](?=\.))(?>(?:\.\d{1,2})*))\.?[ \xa0]++(\S.*)"
    r"(?:\n ++(?![A-Z]\.|o )[^\W\d].+)?",
    re.MULTILINE,
)
_LEADER = re.compile(r"[. ]{3}.*")  # to a page number
_LETTERS_COMPARED = 16
_WIDEST_GAP = 400  # characters between two entries: a few may not match their section
_LONE_LINE = re.compile(r"(?:\n\n\n|\f\n?)([^\n\f]{1,140})(?=\n[\n\f])")
_PAGE_NUMBER = re.compile(r"(?<!\d)\d{1,3}\W{0,2}$")
_SHORTEST_PAGE = 30  # lines
_FEWEST = 4


class _Entry(NamedTuple):
    start: int
    end: int
    target: int  # where its number and title next occur


def furniture(text: str) -> list[tuple[int, int]]:
    """The start and end of each stretch that is not to be read. They may overlap."""
    return [*_contents(text), *_running_heads(text)]


def _contents(text: str) -> Iterator[tuple[int, int]]:
    """Numbered lines that stand together, and come again far apart, unlike the steps of a repeated procedure."""
    runs: list[list[_Entry]] = []
    for entry in sorted(_entries(text)):
        if not runs or entry.start - runs[-1][-1].end > _WIDEST_GAP or entry.start >= runs[-1][0].target:
            runs.append([])
        runs[-1].append(entry)
    for run in runs:
        length = run[-1].end - run[0].start
        steps = sorted(b.target - a.target for a, b in pairwise(run))
        if len(run) >= _FEWEST and steps[len(steps) // 2] > 3 * length / len(run):
            yield run[0].start, run[-1].end


def _entries(text: str) -> Iterator[_Entry]:
    seen: dict[tuple[str, str], re.Match[str]] = {}
    for line in _NUMBERED.finditer(text):
        key = line[1], "".join(filter(str.isalnum, _LEADER.sub("", line[2][:80])))[:_LETTERS_COMPARED].lower()
        if earlier := seen.pop(key, None):
            yield _Entry(*earlier.span(), line.start())
        else:
            seen[key] = line


def _running_heads(text: str) -> Iterator[tuple[int, int]]:
    """Lone lines that come back once a page: after each form feed, or else every so many lines."""
    unit, shortest = ("\f", 1) if "\f" in text else ("\n", _SHORTEST_PAGE)
    repeats = defaultdict(list)
    place = counted = 0
    for line in _LONE_LINE.finditer(text):
        place, counted = place + text.count(unit, counted, line.start(1)), line.start(1)
        repeats[_PAGE_NUMBER.sub("", line[1]).strip()].append((place, line.span(1)))
    for lines in repeats.values():
        periods = Counter(b - a for (a, _), (b, _) in pairwise(lines) if b - a >= shortest)
        if max(periods.values(), default=0) >= max(_FEWEST - 1, 0.6 * len(lines)):
            yield from (span for _, span in lines)
