"""What `bench.interfaces` asks about: one guide and all of them, in each language, and the calls to make."""

import shutil
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from bench.suites import guide_suites
from quoth.choice import MAX_OPTIONS
from quoth.question.checks import MAX_QUESTION_LENGTH
from quoth.validation import MAX_ANSWER_LENGTH

SIZES = ("small", "large")
_SMALL = {"en": "chrony-faq.txt", "fr": "kicad-cartouche.html"}
_OPTIONS = 4


class Workload(NamedTuple):
    size: str
    language: str
    folder: Path  # a copy, free to change
    answers: dict[str, str]  # by question; nothing was fitted on these

    def calls(self, verb: str, count: int) -> list[dict]:
        """The arguments of `count` calls of ask, validate or choose."""
        calls = []
        for question, answer in islice(cycle(self.answers.items()), count):
            more = {"ask": {}, "validate": {"answer": answer}, "choose": {"options": self._options(answer, _OPTIONS)}}
            calls.append({"question": question, **more[verb]})
        return calls

    def extreme_calls(self, text: str) -> Iterator[tuple[str, str, dict]]:
        """A label, a verb and its arguments for each limit. Long ones are cut from `text`, so that they match."""
        question, answer = next(iter(self.answers.items()))
        prose = " ".join(text[len(text) // 2 :].split())
        longest = f"{prose[:MAX_QUESTION_LENGTH]}. {question}"[-MAX_QUESTION_LENGTH:]
        long_options = [prose[n * MAX_QUESTION_LENGTH :][:MAX_QUESTION_LENGTH] for n in range(_OPTIONS)]
        yield "the longest question", "ask", {"question": longest}
        yield "the longest answer", "validate", {"question": question, "answer": prose[:MAX_ANSWER_LENGTH]}
        yield "the most options", "choose", {"question": question, "options": self._options(answer, MAX_OPTIONS)}
        yield "four of the longest options", "choose", {"question": question, "options": long_options}

    def _options(self, right: str, count: int) -> list[str]:
        """The wrong ones answer other questions."""
        return sorted(list(dict.fromkeys([right, *self.answers.values()]))[:count])


def workloads(guides: Path, scratch: Path) -> Iterator[Workload]:
    for suite in guide_suites(guides):
        code = suite.documents.name
        questions = [row for row in suite.reported() if row["answers"]]
        for size, names in zip(SIZES, [{_SMALL[code]}, {path.name for path in suite.documents.iterdir()}], strict=True):
            folder = scratch / f"{size}-{code}" / "documents"
            folder.mkdir(parents=True)
            for name in names:
                shutil.copy(suite.documents / name, folder)
            answers = {row["question"]: row["answers"][0] for row in questions if names & set(row["docs"])}
            yield Workload(size, code, folder, answers)
