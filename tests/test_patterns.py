import re
from pathlib import Path

import quoth


def test_no_group_has_a_possessive_quantifier():
    """Python before 3.11.5, which Debian 12 ships, matches them wrongly. An atomic group does the same job."""
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\w,{}]+\})\+")
    files = [path for path in Path(quoth.__file__).parent.rglob("*") if path.suffix in (".py", ".toml")]
    assert [path.name for path in files if possessive.search(path.read_text(encoding="utf-8"))] == []
