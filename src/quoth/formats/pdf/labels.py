"""Invoices and flattened forms often draw all their labels first, and then the values that stand beside them."""

from collections import defaultdict

from quoth.formats.pdf.lines import LEADERS, Line, Run
from quoth.formats.pdf.tables import Table
from quoth.formats.plain import section_depth

_LONGEST = 40  # characters, of a label or a value
_WIDEST_GAP = 15  # times the font size
_BAND = 4  # points between two baselines that count as one


def with_values_beside_labels(elements: list[Line | Table]) -> list[Line | Table]:
    result: list[Line | Table] = []
    by_height: dict[int, list[Line]] = defaultdict(list)
    for element in elements:
        if isinstance(element, Line):
            band = round(element.y / _BAND)
            near = [line for each in (band - 1, band, band + 1) for line in by_height[each][-5:]]
            if near and _may_be_value(element, result[-1]) and (label := _label_of(element, near)):
                _join(label, element)
                continue
            by_height[band].append(element)
        result.append(element)
    return result


def _join(line: Line, value: Line) -> None:
    labels = {_run_before(run, line) for run in value.runs}
    runs = [run._replace(text=f"{_words(run).rstrip(': ')}:") if run in labels else run for run in line.runs]
    line.runs = sorted(runs + value.runs)
    line.text = " ".join(run.text for run in line.runs)
    line.right = max(line.right, value.right)


def _run_before(value: Line | Run, line: Line) -> Run:
    return max(run for run in line.runs if run.left < value.left)


def _words(run: Run) -> str:
    return LEADERS.sub("", run.text)


def _may_be_value(line: Line, before: Line | Table) -> bool:
    """Unlike the last words of a paragraph in the next column."""
    ends_prose = isinstance(before, Line) and len(before.text) > _LONGEST / 2 and 0 < before.y - line.y < 2 * line.size
    return len(line.runs[0].text) <= _LONGEST and not line.text.endswith(":") and not ends_prose


def _label_of(value: Line, lines: list[Line]) -> Line | None:
    level = [line for line in lines if abs(line.y - value.y) <= _BAND and line.left < value.left]
    if not level:
        return None
    line = max(level, key=lambda line: _run_before(value, line))
    run = _run_before(value, line)
    return line if value.left - run.right < _WIDEST_GAP * value.size and _labels(run, value) else None


def _labels(run: Run, value: Line) -> bool:
    """Without a colon or a line to write on, only a few words beside a figure are sure to."""
    words = _words(run)
    if not words[:1].isupper() or len(words) > _LONGEST:
        return False
    if words.endswith(":") or words != run.text:
        return True
    is_name = words.count(" ") < 3 and words[-1].isalpha() and not any(map(str.isdecimal, words))
    is_figure = len(value.runs) == 1 and value.text.count(" ") < 3 and any(map(str.isdecimal, value.text))
    return is_name and is_figure and not section_depth(value.text)
