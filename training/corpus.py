"""Reading sets, tokenised, with the paragraphs that look as if they answered each question."""

import bisect
from dataclasses import dataclass, field

import numpy as np
import torch
from sklearn.feature_extraction.text import CountVectorizer
from tokenizers import Tokenizer

from training.models import DEVICE
from training.sets import SENTENCE_END, ReadingSet

MAX_TITLE, MAX_ANSWER = 20, 64
RIVALS = 16


@dataclass
class Paragraph:
    text: str
    title: str
    ids: list[int]
    ends: list[int]  # character offset just past each token
    cuts: list[int]  # token index at which each sentence starts, then the length

    def quote(self, first: int, last: int) -> str:
        return self.text[self.ends[first - 1] if first else 0 : self.ends[last]]


@dataclass
class Question:
    text: str
    paragraph: Paragraph
    answers: list[str]  # empty if the paragraph does not answer
    span: tuple[int, int] | None  # first and last token of the first answer
    novel: bool
    rivals: list[Paragraph] = field(default_factory=list)


def tokenised(data: ReadingSet, tokenizer: Tokenizer) -> list[Paragraph]:
    encodings = tokenizer.encode_batch([text for _, text in data["paragraphs"]], add_special_tokens=False)
    paragraphs = []
    for (title, text), tokens in zip(data["paragraphs"], encodings, strict=True):
        ends = [end for _, end in tokens.offsets]
        cuts = {0, len(ends), *(bisect.bisect_right(ends, m.end()) for m in SENTENCE_END.finditer(text))}
        paragraphs.append(Paragraph(text, title, tokens.ids, ends, sorted(cuts)))
    return paragraphs


def load(data: ReadingSet, tokenizer: Tokenizer) -> list[Question]:
    """The set's questions, less those whose answer is too long for the reader."""
    paragraphs, questions = tokenised(data, tokenizer), []
    for number, (text, at, start, length) in enumerate(data["questions"]):
        p, span, answers = paragraphs[at], None, []
        if start >= 0:
            last = min(bisect.bisect_left(p.ends, start + length), len(p.ends) - 1)
            span = bisect.bisect_right(p.ends, start), last
            answers = data["answers"][number] if "answers" in data else [p.text[start : start + length]]
        if span is None or 0 <= span[1] - span[0] < MAX_ANSWER:
            questions.append(Question(text, p, answers, span, data.get("novel", False)))
    mine_rivals(paragraphs, questions)
    return questions


def mine_rivals(paragraphs: list[Paragraph], questions: list[Question]) -> None:
    """Give each question the BM25-best paragraphs that do not hold its answer."""
    # Words in over a fifth of the paragraphs tell nothing, unless the set is tiny.
    words = CountVectorizer(strip_accents="unicode", max_df=max(len(paragraphs) // 5, 20), dtype=np.float32)
    counts = words.fit_transform(p.text for p in paragraphs).tocoo()
    length = np.asarray(counts.sum(1)).ravel()
    idf = np.log1p(len(paragraphs) / np.bincount(counts.col))
    damping = 0.9 * (0.6 + 0.4 * length / length.mean())
    weight = idf[counts.col] * counts.data / (counts.data + damping[counts.row])
    places = torch.from_numpy(np.stack([counts.row, counts.col]))
    with torch.sparse.check_sparse_tensor_invariants():  # type: ignore[no-untyped-call]
        index = torch.sparse_coo_tensor(places, torch.tensor(weight).float(), counts.shape).coalesce().to(DEVICE)
    lowered = [p.text.lower() for p in paragraphs]
    for at in range(0, len(questions), 2048):
        block = questions[at : at + 2048]
        terms = words.transform(q.text for q in block).tocoo()
        asked = torch.zeros(terms.shape[::-1], device=DEVICE)
        asked[torch.from_numpy(terms.col).long(), torch.from_numpy(terms.row).long()] = 1
        best = (index @ asked).topk(min(RIVALS, len(paragraphs)), dim=0).indices.T.tolist()
        for q, found in zip(block, best, strict=True):
            given = [n for n in found if q.answers and q.answers[0].lower() in lowered[n]]
            q.rivals = [paragraphs[n] for n in found if n not in given and paragraphs[n] is not q.paragraph]
