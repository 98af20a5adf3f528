"""Choose among the reader's answers, and say how sure the choice is."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from quoth.extract.mention import Mention
from quoth.network import Floats
from quoth.passages import Passage
from quoth.select.features import is_same_answer
from quoth.select.forms import Form


class Answer(NamedTuple):
    mentions: list[Mention]  # the first has the best wording
    confidence: float  # that this wording is exactly right
    support: float  # that the documents state the answer here, however its edges are drawn

    def summary(self) -> dict[str, object]:
        return {"text": self.mentions[0].text, "confidence": self.confidence, "support": self.support}


def merge_forms(
    forms: Sequence[Form], confidence: Floats, support: Floats, copies: dict[Passage, list[Passage]]
) -> list[Answer]:
    """Best first. A form that equals or overlaps a better one joins it, and brings its sources."""
    answers: list[Answer] = []
    for number in np.argsort(-confidence, kind="stable"):
        found = [sighting.mention for sighting in forms[number].sightings]
        found += [replace(mention, passage=copy) for mention in found for copy in copies[mention.passage]]
        for answer in answers:
            if any(is_same_answer(mention, cited) for mention in found for cited in answer.mentions):
                answer.mentions.extend(mention for mention in found if mention.key == answer.mentions[0].key)
                break
        else:
            answers.append(Answer(found, float(confidence[number]), float(support[number])))
    return answers
