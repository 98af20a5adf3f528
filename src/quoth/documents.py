"""A document: one text, the structure laid over it, and what is known about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

CAPTION_LEVEL = 9  # of a heading that names a table, and heads nothing after its rows


class BlockKind(StrEnum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    ITEM = "item"  # of a list, or a term with its definition; the paragraph before a list leads it in
    ROW = "row"  # of a table, written "Header: cell; Header: cell"
    CODE = "code"  # each line stands alone


class Block(NamedTuple):
    """A stretch of the text. Line breaks inside it read as spaces, except in code."""

    start: int
    end: int
    kind: BlockKind = BlockKind.PARAGRAPH
    level: int = 0  # of a heading, from 1


@dataclass(frozen=True)
class Document:
    """Every offset that Quoth reports points into `text`.

    `blocks` are in order and do not overlap; what lies between them is markup, and is not read.
    `pages` holds the offset at which each page starts. `date` is ISO 8601: a year, a month or a day.
    `language` is None unless the user stated it.
    """

    id: str
    text: str
    title: str = ""
    date: str | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)
    language: str | None = None
    blocks: tuple[Block, ...] = field(default=(), repr=False)
    pages: tuple[int, ...] = field(default=(), repr=False)
