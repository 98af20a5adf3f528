import gzip

import pytest

from quoth import UnreadableFileError
from quoth.formats import read_bytes

SGML = """<DOC>
<DOCNO> LA1 </DOCNO><DATE>1990-07-24</DATE>
<HEADLINE><P>Café
prices</P></HEADLINE>
<TEXT><!-- note -->
<P>AT&amp;T and R&reg: 1 < 2.</P>
<P>More.</P>
</TEXT>
</DOC><DOC><DOCNO>LA2</DOCNO></DOC>
"""


@pytest.mark.parametrize(
    ("name", "data"), [("a.sgml", SGML.encode()), ("A.TREC.GZ", gzip.compress(SGML.encode("cp1252")))]
)
def test_documents(name, data):
    first, second = read_bytes(name, data)
    assert (first.id, first.title, first.date) == ("LA1", "Café prices", "1990-07-24")
    assert first.text == "AT&T and R&reg: 1 < 2.\n\nMore."
    assert (second.id, second.text) == ("LA2", "")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\n<DOC><DOCNO>1</DOCNO>", "line 2: <DOC> is never closed"),
        (b"<DOC>\n<DOC></DOC>", "line 1: <DOC> is never closed"),
        (b"</DOC>", "closes no <DOC>"),
        (b"<DOC><TEXT>a</TEXT></DOC>", "no <DOCNO>"),
        (b"<book></book>", "no <DOC>"),
    ],
)
def test_bad_collections(data, message):
    with pytest.raises(UnreadableFileError, match=f"a.sgm: .*{message}"):
        list(read_bytes("a.sgm", data))
