"""What a web page holds beside its content: scripts, navigation, and text that is hidden or struck out."""

import re

from selectolax.lexbor import LexborNode

_NOT_CONTENT = (
    "script, style, noscript, template, svg, iframe, nav, del, s, strike, select, annotation,"
    "button:not([aria-expanded], :is(h1, h2, h3, h4, h5, h6, dt) *),"
    "[role=navigation], [role=search], [role=menu],"
    "div.nav, ul.nav, .navbar, .navheader, .navfooter, .breadcrumb, .breadcrumbs, .toc, #toc,"
    ".headerlink, .mw-editsection, sup.reference, a.footnote, a.footnote-reference,"
    "a[href^='#'] > sup, sup > a[href^='#']"
)
_HIDDEN = "[hidden], [aria-hidden=true], [style*='display:none'], [style*='display: none']"
_FOLDED = "[role=tabpanel], [hidden=until-found]"
_MAY_NAVIGATE = re.compile("toc|nav|menu|sidebar", re.IGNORECASE)  # in a class or an id
_PERMALINK_MARKS = {"¶", "§", "#", "🔗"}


def clutter(body: LexborNode) -> set[int]:
    """The `mem_id` of each element that is not read. What a click unfolds, as the answers of a FAQ, is read."""
    controlled = {node.attributes["aria-controls"] for node in body.css("[aria-controls]")} - {None}
    folded = {node.mem_id for node in body.css(_FOLDED)}
    hidden = [node for node in body.css(_HIDDEN) if node.id not in controlled and node.mem_id not in folded]
    permalinks = [link for link in body.css("a[href^='#']") if link.text(strip=True) in _PERMALINK_MARKS]
    return {node.mem_id for node in body.css(_NOT_CONTENT) + hidden + permalinks}


def is_navigation(block: LexborNode) -> bool:
    """Little else than links: in a block that is named so, or in a list where most lead to places in this page."""
    is_named = _MAY_NAVIGATE.search(f"{block.attrs.get('class')} {block.id}")
    if not is_named and block.tag == "div":
        return False
    links = block.css("a[href]")
    if len(links if is_named else block.css("a[href^='#']")) < max(3, len(links) / 2):
        return False
    return sum(len(link.text(strip=True)) for link in links) > 0.85 * len(block.text(strip=True))
