"""Run the network over a batch, and turn its states into log-odds."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional as F

from training.corpus import MAX_ANSWER
from training.models import DEVICE
from training.network import NEVER, SKIM_DEPTH, Encoding, Network
from training.packing import Batch


@dataclass
class Scores:
    encoding: Encoding
    spans: Tensor  # [first token, further tokens]
    odds: Tensor  # for each window
    skim: Tensor  # the skim head's guess at `odds`


def half_precision() -> torch.autocast:
    return torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda")


def pooled(values: Tensor, owner: Tensor, size: int) -> Tensor:
    """Log-sum-exp of the values that share an owner."""
    top = values.new_full((size,), NEVER).scatter_reduce(0, owner, values.detach(), "amax")
    return top + values.new_zeros(size).index_add(0, owner, (values - top[owner]).exp()).clamp_min(1e-20).log()


def by_window(values: Tensor, b: Batch) -> Tensor:
    """Log-sum-exp of each window's tokens."""
    return pooled(values.flatten(), b.owner.flatten(), len(b.heads) + 1)[:-1]


def by_token(values: Tensor, b: Batch) -> Tensor:
    """Each window's value at each of its tokens, and 0 on padding."""
    return F.pad(values, (0, 1)).index_select(0, b.owner.flatten())


def score(network: Network, b: Batch, keep: Tensor | None = None) -> Scores:
    """`keep` is the share of tokens that each window reads on with."""
    with half_precision():
        encoding = network(b.ids, b.positions, b.owner, keep if keep is None else F.pad(keep, (0, 1))[b.owner])
        guess = network.skim(encoding.states[SKIM_DEPTH])[..., 0]
    top = encoding.states[-1].flatten(0, 1)
    relevance = network.relevance(network.pool(top[b.heads]).tanh())[:, 0]
    start, end = network.span(top).masked_fill(~encoding.alive.view(-1, 1), NEVER).unbind(1)
    ends = F.pad(end, (0, MAX_ANSWER - 1)).unfold(0, MAX_ANSWER, 1)
    outside = torch.arange(MAX_ANSWER, device=DEVICE) >= b.left.view(-1, 1)
    spans = ((start + by_token(relevance, b))[:, None] + ends).masked_fill(outside, NEVER)
    skim = by_window(guess.float().masked_fill(b.left == 0, NEVER), b)
    return Scores(encoding, spans, by_window(spans.logsumexp(1), b), skim)
