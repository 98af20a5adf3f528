"""What the reader learns: the right spans, a teacher's view, which windows to read and which tokens to keep.

All spans of a group, and "no answer" at log-odds 0, compete in one softmax. A span that lost an end to token
dropping counts as no answer, so that the odds stay honest however few tokens are read.
"""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional as F

from training.corpus import MAX_ANSWER
from training.network import DROP_POWERS, LAYERS, NEVER, SKIM_DEPTH, Layer, Network
from training.packing import Batch
from training.scoring import Scores, by_token, by_window, half_precision, pooled, score

SKIM_WEIGHT, KEEP_WEIGHT = 0.6, 0.15
ANSWER_SHARE = 0.7  # of a keep head's target; the rest goes to the tokens that the answer draws on


@dataclass
class Lesson:
    """A teacher's reading of a batch, with no token dropped."""

    scores: Scores
    spans: Tensor  # each span's chance within its window
    worth: dict[int, Tensor]  # each token's share of its window's worth, by depth


def totals(odds: Tensor, b: Batch) -> Tensor:
    """The log of each group's softmax denominator."""
    return F.softplus(pooled(odds, b.group, b.groups))


def chances(odds: Tensor, b: Batch) -> Tensor:
    return (odds - totals(odds, b)[b.group]).exp()


def gold_odds(spans: Tensor, b: Batch) -> Tensor:
    """Each window's log-odds for the right answer: about NEVER if it has none."""
    window, first, further = b.gold.unbind(1)
    return pooled(spans[first, further], window, len(b.heads))


def within_window(spans: Tensor, b: Batch) -> Tensor:
    """Each span's chance, supposing that its window holds the answer."""
    whole = by_token(by_window(spans.logsumexp(1), b), b)
    return (spans - whole[:, None]).exp() * (spans > NEVER / 4)


def edges(spans: Tensor) -> Tensor:
    """Each token's chance of being the answer's first or last, halved so as to add up to one."""
    last = torch.arange(len(spans), device=spans.device)[:, None] + torch.arange(MAX_ANSWER, device=spans.device)
    return spans.sum(1).index_add(0, last.flatten() % len(spans), spans.flatten()) / 2


@torch.no_grad()
def teach(teacher: Network, b: Batch) -> Lesson:
    scores = score(teacher, b)
    hinted = scores.spans / 1.5  # flattened, so that runners-up survive too
    _, first, further = b.gold.unbind(1)
    # The labels weigh in, and heavily where the teacher is out of its depth.
    hinted[first, further] += 2 + 6 * b.novel[b.gold[:, 0]]
    answer = edges(within_window(hinted, b)).view_as(b.ids)
    # Follow attention down from the answer's ends and from the first token, which judges the window.
    drawn_on, worth = 0.7 * answer + 0.3 * (b.positions == 0), {}
    layers = {int(name): layer for name, layer in teacher.layers.items() if isinstance(layer, Layer)}
    states = scores.encoding.states
    with half_precision():
        for depth in range(LAYERS - 1, min(DROP_POWERS) - 1, -1):
            if depth in layers:
                drawn_on = layers[depth].sources(states[depth], scores.encoding.together, drawn_on)
            worth[depth] = ANSWER_SHARE * answer + (1 - ANSWER_SHARE) * drawn_on
    return Lesson(scores, within_window(scores.spans, b), worth)


def reading(scores: Scores, b: Batch) -> Tensor:
    """Prefer the right answer in its group, and judge each window alone too."""
    gold = gold_odds(scores.spans, b)
    found = (gold > NEVER / 4).float()
    alone = F.binary_cross_entropy_with_logits(scores.odds, found, reduction="sum")
    return totals(scores.odds, b).sum() - (gold * found).sum() + 0.2 * alone


def skimming(scores: Scores, final: Tensor, b: Batch) -> Tensor:
    """Rank a group's windows as the labels and the `final` odds do; softened, those order the losers too."""
    right = torch.zeros_like(final).index_fill(0, b.gold[:, 0], 1)
    targets = {1: (right + chances(final, b)) / 2, 3: chances(final / 3, b)}
    terms = [
        heat * totals(scores.skim / heat, b).sum() - (target * scores.skim).sum() for heat, target in targets.items()
    ]
    return torch.stack(terms).sum()


def keeping(scores: Scores, lesson: Lesson, b: Batch) -> Tensor:
    """Rank each window's tokens by their worth, above all in windows that may hold the answer."""
    weight = by_token(0.15 + lesson.scores.odds.sigmoid(), b)
    terms = [
        weight * lesson.worth[depth].flatten() * (by_token(by_window(worth, b), b) - worth.flatten())
        for depth, worth in scores.encoding.worth.items()
    ]
    return torch.stack(terms).sum()


def imitating(scores: Scores, lesson: Lesson, b: Batch) -> Tensor:
    """Match the teacher's spans, odds and states, wherever it knows the kind of question."""
    known, theirs = (~b.novel).float(), lesson.scores
    target = lesson.spans * (scores.spans > NEVER / 4)
    likely = chances(theirs.odds, b)
    whole = totals(scores.odds.masked_fill(b.novel, NEVER), b).sum()
    in_group = whole - (by_token(known * likely, b) * (target * scores.spans).sum(1)).sum()
    in_window = (target * (by_token(scores.odds, b)[:, None] - scores.spans)).sum(1)
    readable = scores.odds > NEVER / 4
    odds = F.smooth_l1_loss(scores.odds, theirs.odds, reduction="none") * readable
    low, top = (
        (scores.encoding.states[depth] - theirs.encoding.states[depth]).square().mean(2)
        for depth in (SKIM_DEPTH, LAYERS)
    )
    each_token = 0.15 * in_window + 0.02 * (low + top * scores.encoding.alive).flatten()
    return in_group + torch.dot(known, 0.05 * odds) + torch.dot(by_token(known, b), each_token)


def sampled_keep(windows: int, device: torch.device) -> Tensor:
    """Shares from 0.15 to 0.7, and now and then everything, so that any can be chosen later."""
    share, whole = torch.rand(2, windows, device=device)
    return torch.where(whole < 0.15, 1, 0.15 + 0.55 * share)


def loss(network: Network, teacher: Network | None, imitation: float, b: Batch) -> Tensor:
    """Without a teacher, no token is dropped. `imitation` is the teacher's weight against the labels'."""
    if teacher is None:
        scores = score(network, b)
        return (reading(scores, b) + SKIM_WEIGHT * skimming(scores, scores.odds.detach(), b)) / b.groups
    lesson, scores = teach(teacher, b), score(network, b, sampled_keep(len(b.heads), b.ids.device))
    final = torch.where(b.novel, scores.odds.detach(), lesson.scores.odds)
    return (
        (1 - imitation) * reading(scores, b)
        + imitation * imitating(scores, lesson, b)
        + SKIM_WEIGHT * skimming(scores, final, b)
        + KEEP_WEIGHT * keeping(scores, lesson, b)
    ) / b.groups
