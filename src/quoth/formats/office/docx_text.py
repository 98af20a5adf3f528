"""The text of a Word paragraph, as it reads with all tracked changes accepted."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from quoth.formats.builder import LINE_BREAK
from quoth.formats.office.package import attribute, number, outermost
from quoth.formats.superscripts import raised

# A Fallback repeats a text box for older versions of Word.
UNREAD = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr"})
HIDING = ("vanish", "strike", "dstrike")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": LINE_BREAK, "cr": LINE_BREAK, "noBreakHyphen": "-"}
# Those characters of the Symbol font that change what a figure means, and the boxes of Wingdings.
_SYMBOLS = {
    "Symbol": {"6D": "µ", "57": "Ω", "2D": "−", "A3": "≤", "B3": "≥", "B0": "°", "B1": "±", "B4": "×", "BB": "≈"},
    "Wingdings": {"6F": "☐", "A8": "☐", "78": "☒", "FD": "☒", "FE": "☒", "FC": "✓"},
}


def paragraph_text(paragraph: Element) -> str:
    return "".join(_pieces(paragraph))


def all_text(container: Element) -> str:
    return " ".join(map(paragraph_text, outermost(container, {"p"}, UNREAD)))


def is_bold(container: Element) -> bool:
    return all(is_on(run.find("rPr/b")) for run in container.iter("r") if run.findtext("t", "").strip())


def _pieces(container: Element) -> Iterator[str]:
    for element in outermost(container, {"r", "sdt", "f", "sup"}, UNREAD):
        if element.tag == "r":
            yield _run_text(element)
        elif element.tag == "f":  # a fraction, in an equation
            yield "/".join(paragraph_text(part) for part in element if part.tag in ("num", "den"))
        elif element.tag == "sup":
            yield raised(paragraph_text(element))
        elif not is_on(element.find("sdtPr/showingPlcHdr")):  # the prompt of a field that was left empty
            yield from _pieces(element)


def _run_text(run: Element) -> str:
    settings = {setting.tag: setting for style in run.iterfind("rPr") for setting in style}
    if any(is_on(settings.get(name)) for name in HIDING):
        return ""
    text = "".join(map(_characters, run))
    return raised(text) if attribute(settings.get("vertAlign"), "val") == "superscript" else text


def _characters(piece: Element) -> str:
    if piece.tag == "t":
        return piece.text or ""
    if piece.tag == "sym":
        return _SYMBOLS.get(attribute(piece, "font"), {}).get(attribute(piece, "char")[-2:].upper(), " ")
    return _choice(piece) if piece.tag == "fldChar" else _CHARACTERS.get(piece.tag, "")


def _choice(field: Element) -> str:
    """The tick boxes and drop-down lists of older forms keep their state apart from the text."""
    if (box := field.find("ffData/checkBox")) is not None:
        state = box.find("checked")
        return "☒" if is_on(box.find("default") if state is None else state) else "☐"
    entries = field.findall("ffData/ddList/listEntry")
    chosen = number(attribute(field.find("ffData/ddList/result"), "val"), 0)
    return attribute(entries[chosen], "val") if chosen < len(entries) else ""


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")
