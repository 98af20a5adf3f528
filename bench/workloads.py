"""What `bench.interfaces` asks about: a small and a large folder in each language, and calls to make on them."""

import shutil
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from bench.suites import guide_suites

_EXAMPLES = Path(__file__).parents[1] / "examples"
_ABOUT_EXAMPLES = {
    "en": {
        "When does the lease end?": "30 June 2031",
        "Who founded Tern Cycles?": "Imogen Achterberg",
        "What is the annual rent?": "£27,500",
        "How much does the Gannet weigh?": "31 kg",
        "Where is the workshop?": "Bristol",
    },
    "fr": {
        "Quand l'atelier de Nantes a-t-il ouvert ?": "le 3 avril 2022",
        "Qui dirige l'atelier ?": "Maëlle Kerbrat",
        "Quel budget le conseil a-t-il voté ?": "48 000 euros",
        "Combien de temps dure une charge complète ?": "cinq heures",
        "Où se trouve l'atelier ?": "quai de la Fosse",
    },
}
_OPTIONS = 4


class Workload(NamedTuple):
    size: str
    language: str
    folder: Path  # a copy, free to change
    answers: dict[str, str]

    @property
    def name(self) -> str:
        return f"{self.size} {self.language}"

    def calls(self, verb: str, count: int) -> list[dict]:
        """The arguments of `count` calls of ask, validate or choose. Wrong options answer other questions."""
        calls = []
        for question, answer in islice(cycle(self.answers.items()), count):
            wrong = [other for other in dict.fromkeys(self.answers.values()) if other != answer][: _OPTIONS - 1]
            more = {"ask": {}, "validate": {"answer": answer}, "choose": {"options": sorted([answer, *wrong])}}
            calls.append({"question": question, **more[verb]})
        return calls


def workloads(guides: Path, scratch: Path) -> Iterator[Workload]:
    for code, answers in _ABOUT_EXAMPLES.items():
        yield Workload("small", code, shutil.copytree(_EXAMPLES / code, scratch / f"small-{code}"), answers)
    for suite in guide_suites(guides):
        answers = {row["question"]: row["answers"][0] for row in suite.reported() if row["answers"]}
        yield Workload("large", suite.documents.name, shutil.copytree(suite.documents, scratch / suite.name), answers)
