"""Cut text into the reader's word pieces.

A model's tokenizer.json is Hugging Face's form of a SentencePiece model. SentencePiece itself runs it here, being
three times as fast, and 30 MB smaller to install.
"""

from base64 import b64decode
from pathlib import Path
from typing import NamedTuple

import orjson
from sentencepiece import SentencePieceProcessor
from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]


class Pieces(NamedTuple):
    ids: list[int]
    offsets: list[tuple[int, int]]  # in code points; a word's first piece takes in the spaces before it


class Cutter:
    def __init__(self, path: Path) -> None:
        described, model = orjson.loads(path.read_bytes()), ModelProto()
        for piece, score in described["model"]["vocab"]:
            model.pieces.add(piece=piece, score=score)
        model.pieces[described["model"]["unk_id"]].type = ModelProto.SentencePiece.UNKNOWN
        model.normalizer_spec.precompiled_charsmap = b64decode(described["normalizer"]["precompiled_charsmap"])
        self._processor = SentencePieceProcessor(model_proto=model.SerializeToString())

    def ids(self, text: str) -> list[int]:
        ids: list[int] = self._processor.encode(text)
        return ids

    def cut(self, text: str) -> Pieces:
        found = self._processor.encode_as_offset_mapping(text)
        return Pieces(found["ids"], found["offsets"])
