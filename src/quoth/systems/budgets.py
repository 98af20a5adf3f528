"""How much the default system searches and reads at each effort."""

from typing import NamedTuple

from quoth.extract.cascade import Patience, Stage
from quoth.systems.pipeline import Effort, Request


class Budget(NamedTuple):
    passages: int
    passages_when_unsure: int
    patience: Patience


BUDGETS = {
    Effort.FAST: Budget(10, 10, Patience(skim=Stage(0.2, 4), read=Stage(0.26, 2))),
    Effort.NORMAL: Budget(
        12, 30, Patience(skim=Stage(0.04, 12), read=Stage(0.1, 6), reread=Stage(0.2, 2), sure=0.5, witnesses=2)
    ),
    Effort.THOROUGH: Budget(
        30, 60, Patience(skim=Stage(0.004, 24), read=Stage(0.012, 10), reread=Stage(0.04, 4), sure=0.9, witnesses=6)
    ),
}
_USUAL_PASSAGE, _MOST_STRETCH = 55, 2.5  # terms; and how much further a budget goes on shorter passages
_FOR_AN_ACRONYM = 60  # passages; it is spelled out in one of the many that use it


def budget_of(request: Request) -> Budget:
    """The effort's budget, fitted to the collection's passages and to the question."""
    passages, when_unsure, patience = BUDGETS[request.effort]
    statistics = request.query.statistics
    stretch = min(max(_USUAL_PASSAGE * statistics.passages / max(statistics.terms, 1), 1), _MOST_STRETCH)
    patience = patience._replace(skim=_stretched(patience.skim, stretch), read=_stretched(patience.read, stretch))
    depth = _FOR_AN_ACRONYM if request.question.acronym else round(passages * stretch)
    return Budget(depth, round(when_unsure * stretch**0.5), patience)


def _stretched(stage: Stage, stretch: float) -> Stage:
    return stage._replace(most=round(stage.most * stretch**0.5))
