"""Web pages: their content, without scripts or navigation."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from quoth.documents import BlockKind, Document
from quoth.formats.builder import LINE_BREAK, Builder, clean
from quoth.formats.cells import Cell, write_table
from quoth.formats.clutter import clutter, is_navigation
from quoth.formats.decoding import decode
from quoth.formats.limits import MAX_DEPTH, too_deep
from quoth.formats.records import iso_date
from quoth.formats.superscripts import raised
from quoth.formats.tables import labelled

_DATES = (
    "meta[property='article:published_time'], meta[itemprop=datePublished], meta[name=date i],"
    "meta[name='dc.date' i], meta[name='dcterms.date' i], meta[name='dcterms.created' i], time[pubdate]"
)
_BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "button", "caption", "center", "dd", "details", "div", "dl", "dt"}
    | {"fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header"}
    | {"hr", "li", "main", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"}
)
_DECLARED_CHARSET = re.compile(rb"<meta[^>]+charset\s*=\s*[\"']?(?!utf)\w", re.IGNORECASE)
_CONTAINER_TAG = re.compile(rb"<(/?)(?:div|ul|ol|dl|table|blockquote|section)\b", re.IGNORECASE)
_UNCLOSED_TAGS = 5000
_NEW_WORD = re.compile(r"(?:[a-zà-ÿ]|(?<!\d):)\0[A-Z\d$€£]|\d\0[A-Z][a-z]")  # around a joint, which is "\0"


def read(data: bytes) -> Document:
    is_declared = _DECLARED_CHARSET.search(data, 0, 1024)
    builder = Builder()
    tree = _parse(data if is_declared else decode(data))
    title, dated = tree.css_first("head > title"), tree.css_first(_DATES)
    date = dated and (dated.attributes.get("content") or dated.attributes.get("datetime"))
    _write(tree, builder)
    return builder.document(title.text() if title else "", iso_date(date or ""))


def write_html(source: str, builder: Builder) -> None:
    _write(_parse(source), builder)


def _parse(source: str | bytes) -> LexborHTMLParser:
    depth = 0  # checked beforehand, since the parser's time grows with its square
    for closes in _CONTAINER_TAG.findall(source.encode() if isinstance(source, str) else source):
        depth = max(depth - 1, 0) if closes else depth + 1
        if depth > _UNCLOSED_TAGS:
            raise too_deep(MAX_DEPTH)
    return LexborHTMLParser(source, encoding=True)


def _write(tree: LexborHTMLParser, builder: Builder) -> None:
    if body := tree.body:
        _Walker(builder, clutter(body)).block(body, 0)


class _Walker:
    """Gathers inline text, and writes it out at the edges of block elements."""

    def __init__(self, builder: Builder, unwanted: set[int]) -> None:
        self._builder, self._unwanted = builder, unwanted
        self._pending: list[str] = []
        self._kind = BlockKind.PARAGRAPH
        self._term = ""

    def block(self, node: LexborNode, depth: int) -> None:
        self._flush()
        outer = self._kind
        if node.tag in ("li", "dd"):
            self._kind = BlockKind.ITEM
        self._children(node, depth)
        self._flush()
        if node.tag == "dl":
            self._flush_term()
        self._kind = outer

    def _content(self, node: LexborNode, depth: int) -> Iterator[LexborNode]:
        if depth > MAX_DEPTH:
            raise too_deep(MAX_DEPTH)
        return (child for child in node.iter(include_text=True) if child.mem_id not in self._unwanted)

    def _children(self, node: LexborNode, depth: int) -> None:
        for child in self._content(node, depth):
            match child.tag:
                case "-text":
                    self._pending.append(child.text_content or "")
                case "br":
                    self._pending.append(LINE_BREAK)
                case "sup":
                    self._pending.append(self._text(child, depth + 1))
                case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
                    self._flush()
                    self._flush_term()
                    self._builder.heading(self._text(child, depth), int(child.tag[1]))
                case "pre":
                    self._flush()
                    self._flush_term()
                    self._builder.add(self._text(child, depth), BlockKind.CODE)
                case "dt":
                    self._flush()
                    self._term = ", ".join(filter(None, [self._term, clean(self._text(child, depth))]))
                case "table" if _holds_data(child):
                    self._flush()
                    self._table(child, depth)
                case "ul" | "ol" | "dl" | "div" if is_navigation(child):
                    self._flush()
                case tag if tag in _BLOCKS:
                    self.block(child, depth + 1)
                case _:
                    self._pending.append(_gap_before(child))
                    self._children(child, depth + 1)

    def _flush(self) -> None:
        text, self._pending = "".join(self._pending), []
        if text.strip():
            self._builder.add(labelled(self._term, text), self._kind)
            self._term = ""

    def _flush_term(self) -> None:
        """A term whose definition is not prose stands alone."""
        self._builder.add(self._term)
        self._term = ""

    def _text(self, node: LexborNode, depth: int) -> str:
        parts = []
        for child in self._content(node, depth):
            text = child.text_content or "" if child.is_text_node else self._text(child, depth + 1)
            parts.append(f"\n{text}" if child.tag == "br" or child.tag in _BLOCKS else text)
        return raised("".join(parts)) if node.tag == "sup" else "".join(parts)

    def _table(self, table: LexborNode, depth: int) -> None:
        self._flush_term()
        if caption := table.css_first("caption"):
            self._builder.caption(self._text(caption, depth))
        rows = (self._content(row, depth) for group in self._content(table, depth) for row in self._rows(group, depth))
        write_table(([self._cell(c, depth) for c in row if c.tag in ("td", "th")] for row in rows), self._builder)

    def _rows(self, group: LexborNode, depth: int) -> Iterator[LexborNode]:
        return (row for row in self._content(group, depth) if row.tag == "tr")

    def _cell(self, cell: LexborNode, depth: int) -> Cell:
        text = self._text(cell, depth)
        if not text.strip():  # a tick, say
            text = " ".join(picture.attributes["alt"] or "" for picture in cell.css("img[alt]"))
        return Cell(text, _span(cell, "colspan"), _span(cell, "rowspan"), _stands_out(cell))


def _gap_before(node: LexborNode) -> str:
    """A style sheet often parts elements that touch, as in `<span>Weight</span><span>12 kg</span>`."""
    before, parent = node.prev, node.parent
    if node.tag not in ("a", "span") or before is None or before.tag != node.tag or (parent and parent.tag == "code"):
        return ""
    return " " if _NEW_WORD.search(f"{before.text()[-2:]}\0{node.text()[:2]}") else ""


def _holds_data(table: LexborNode) -> bool:
    """Other tables only lay the page out."""
    if table.attributes.get("role") == "presentation":
        return False
    if table.css_first("td table, td h1, td h2, td h3, td pre") and len(table.css("table, h1, h2, h3, pre")) > 1:
        return False
    return bool(table.css_first("tr + tr, thead + tbody") and table.css_first("td + td, th + td"))


def _stands_out(cell: LexborNode) -> bool:
    group, bold = cell.parent and cell.parent.parent, cell.css_first("b, strong")
    is_bold = bold is not None and bold.text(strip=True) == cell.text(strip=True)
    return cell.tag == "th" or is_bold or (group is not None and group.tag == "thead")


def _span(cell: LexborNode, name: str) -> int:
    value = cell.attributes.get(name) or ""
    return max(int(value), 1) if value.isdecimal() and len(value) < 4 else 1
