"""The numbers that Word puts before clauses and headings, and that their text refers to."""

import re
from xml.etree.ElementTree import Element

from quoth.formats.office.package import attribute, number

_LEVELS = 9
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


class Numbering:
    """Counts paragraphs as they come. Lists that share a definition share their count, unless one restarts it."""

    def __init__(self, part: Element) -> None:
        self._lists = {attribute(each, "numId"): each for each in part.iterfind("num")}
        self._definitions = {attribute(each, "abstractNumId"): each for each in part.iterfind("abstractNum")}
        self._counts: dict[str, dict[int, int]] = {}
        self._started: set[tuple[str, int]] = set()

    def next_label(self, list_id: str, depth: int) -> str:
        """Such as "4.2" or "(b)". A bullet has none."""
        if (listing := self._lists.get(list_id)) is None:
            return ""
        shared = _value(listing, "abstractNumId")
        levels = _by_depth([*self._definitions.get(shared, ()), *listing.iterfind("lvlOverride/lvl")])
        if (level := levels.get(depth)) is None:
            return ""
        counts = {above: count for above, count in self._counts.get(shared, {}).items() if above <= depth}
        for above in range(depth):
            counts.setdefault(above, number(_value(levels.get(above), "start")))
        counts[depth] = counts[depth] + 1 if depth in counts else number(_value(level, "start"))
        if (list_id, depth) not in self._started:
            self._started.add((list_id, depth))
            counts[depth] = number(_value(_by_depth(list(listing)).get(depth), "startOverride"), counts[depth])
        self._counts[shared] = counts
        if _value(level, "numFmt") == "bullet":
            return ""

        def written(place: re.Match[str]) -> str:
            above = int(place[1]) - 1
            style = "decimal" if level.find("isLgl") is not None else _value(levels.get(above), "numFmt")
            return _numeral(counts.get(above, 1), style)

        return re.sub(r"%(\d)", written, _value(level, "lvlText"))


def _value(element: Element | None, child: str) -> str:
    return "" if element is None else attribute(element.find(child), "val")


def _by_depth(elements: list[Element]) -> dict[int, Element]:
    return {depth: each for each in elements if (depth := number(attribute(each, "ilvl"), _LEVELS)) < _LEVELS}


def _numeral(count: int, style: str) -> str:
    if style == "none":
        return ""
    if not style.endswith(("Letter", "Roman")) or not 0 < count < 1000:
        return str(count)
    if style.endswith("Letter"):
        text = chr(ord("a") + (count - 1) % 26) * ((count + 25) // 26)
    else:
        text = ""
        for letters, value in _ROMAN.items():
            times, count = divmod(count, value)
            text += letters * times
    return text.upper() if style.startswith("upper") else text
