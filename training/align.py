"""Rebuild an English row in French from translations of its parts.

A row is kept if its question kept its names and figures, and its answer is found again in its own sentence.
"""

import re
from itertools import pairwise

from rapidfuzz import fuzz

from training.sets import NAME, SENTENCE_END, Answer, Row

ASKS = re.compile(r"\b(qu|combien|comment|pourquoi|où|lequel|laquelle|lesquel|nom)", re.IGNORECASE)
ARTICLE = re.compile(r"^(?:l[ea]s? |l'|une? |des? |du |d')", re.IGNORECASE)
WORD = re.compile(r"\d+(?:[ ,.]\d+)*(?!\w)|\w+|[%$€£]")


def cuts(text: str) -> list[int]:
    return [0, *(end.end() for end in SENTENCE_END.finditer(text)), len(text)]


def parts(row: Row) -> list[str]:
    """What there is to translate: title, question, answer, then each sentence."""
    text, answer = row["context"], row["answers"][0]["text"] if row["answers"] else ""
    sentences = [text[start:end] for start, end in pairwise(cuts(text))]
    return [part.strip() for part in (row["title"].replace("_", " "), row["question"], answer, *sentences)]


def is_faithful(english: str, french: str) -> bool:
    names = [word for name in NAME.findall(english) for word in name.split()]
    lost = sum(fuzz.partial_ratio(word.lower(), french.lower()) < 60 for word in names)
    has_years = all(year in french for year in re.findall(r"\d{4}", english))
    return (
        bool(ASKS.search(french)) and has_years and 0.85 < len(french) / len(english) < 1.9 and 2 * lost <= len(names)
    )


def locate(forms: set[str], sentence: str) -> tuple[int, int] | None:
    """The run of words most like one of an answer's forms, if it is much alike."""
    words, best = list(WORD.finditer(sentence)), (0.0, 0, 0)
    for form in map(str.lower, forms):
        size = len(re.findall(r"\w+", form))
        for number, first in enumerate(words):
            for last in words[number + max(size - 4, 0) : number + size + 3]:
                found = sentence[first.start() : last.end()].lower()
                alike = max(fuzz.ratio(form, found), fuzz.token_sort_ratio(form, found) - 3)
                best = max(best, (alike, first.start(), last.end()))
    return best[1:] if best[0] >= 80 else None


def in_french(row: Row, translations: dict[str, str]) -> Row | None:
    title, question, answer, *sentences = (translations.get(part, "") for part in parts(row))
    if not is_faithful(row["question"].strip(), question):
        return None
    answers: list[Answer] = []
    for english in row["answers"][:1]:
        at = sum(cut <= english["start"] for cut in cuts(row["context"])) - 1
        span = locate({english["text"].strip(), answer, ARTICLE.sub("", answer)}, sentences[at])
        if span is None:
            return None
        before = sum(len(sentence) + 1 for sentence in sentences[:at])
        answers.append({"text": sentences[at][slice(*span)], "start": before + span[0]})
    question = question.removesuffix("?").rstrip() + " ?"
    return {"question": question, "title": title, "context": " ".join(sentences), "answers": answers}
