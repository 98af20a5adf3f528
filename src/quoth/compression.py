"""Raw DEFLATE. On the kilobyte or so that a passage takes, ISA-L packs as tightly as zlib in under half the time."""

from isal import isal_zlib

_RAW = -isal_zlib.MAX_WBITS

# A short text has nothing of its own to refer back to, so each one starts from this: common French and English, then
# the JSON that a passage and a document open with. Stored indexes refer to these very bytes. NEVER CHANGE THEM.
_DICTIONARY = (
    "également toujours plusieurs lorsque pendant première général français nombre fichier exemple partie années "
    "depuis après avant contre entre autres ainsi aussi alors comme cette leurs elle peut être était ont été sont "
    "mais tous avec sans sous chaque deux fait nous vous d'une d’un qu'il c’est n'est pas plus que les pour le dans la "
    "sur les par la et de l'à la de l’de la des est une qui se aux du ations ement iques "
    "January February March April June July August September October November December University United States "
    "American English international government development information population including following important "
    "particular different available according considered production political significant generally originally "
    "published described required provided referred community language century country company history members "
    "program service example system number people public second several another because between through however "
    "However, although against around during before after under since until while where when which would could should "
    "these those their there they them then than other some such as the most more many only also both each known as "
    "called based used to use new time year world state first three two one of the may can be will not has been "
    "have had was were are is a his her its it but all who into about over from the with the that the for the by the "
    "at the on the and the to the in the ing tion of a ed in an . This . It . In . The "
    '[{},null,[[0,1,"heading",1],[2,3,"item",0],[4,5,"row",0],[6,7,"code",0],[8,9,"paragraph",0]],[],""]'
    ',{"low":1,"high":2,"unit":"%"}],[1,4,"a",{"number":1,"unit":null}],'
    '["fr","item",["row",[],[[0,["en","paragraph",[],[[0,1]],[]]\n[[0,'
).encode()


def compress(data: bytes) -> bytes:
    stream = isal_zlib.compressobj(1, wbits=_RAW, memLevel=1, zdict=_DICTIONARY)
    return stream.compress(data) + stream.flush()


def decompress(data: bytes) -> bytes:
    stream = isal_zlib.decompressobj(_RAW, _DICTIONARY)
    unpacked = stream.decompress(data)
    if not stream.eof:
        raise EOFError("the data is cut short")
    return unpacked
