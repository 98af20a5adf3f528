"""The reader's network: an XLM-R encoder with a skim head part-way up, token dropping above, span heads on top."""

from collections.abc import Iterable
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

HIDDEN, HEADS, LAYERS, POSITIONS = 384, 12, 12, 512
# Depths count the base model's layers, also where some have been removed.
SKIM_DEPTH = 4
# After each of these layers, the share `keep ** power` of a window's tokens goes on, and FEWEST_KEPT at least.
DROP_POWERS = {5: 0.4, 6: 0.8, 8: 1.3, 10: 1.8}
FEWEST_KEPT = 12
NEVER = -1e4  # the logit of what cannot be


def head(width: int) -> nn.Sequential:
    """One score for each token."""
    return nn.Sequential(nn.Linear(HIDDEN, width), nn.GELU("tanh"), nn.Linear(width, 1))


class Layer(nn.Module):
    def __init__(self, dropout: float) -> None:
        super().__init__()
        self.qkv = nn.Linear(HIDDEN, 3 * HIDDEN)
        self.mix = nn.Linear(HIDDEN, HIDDEN)
        self.up = nn.Linear(HIDDEN, 4 * HIDDEN)
        self.down = nn.Linear(4 * HIDDEN, HIDDEN)
        self.norm1 = nn.LayerNorm(HIDDEN)
        self.norm2 = nn.LayerNorm(HIDDEN)
        self.dropout = nn.Dropout(dropout)

    def heads(self, x: Tensor) -> Tensor:
        """Queries, keys and values, each [row, head, token, feature]."""
        return torch.unflatten(self.qkv(x), 2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)

    def forward(self, x: Tensor, visible: Tensor) -> Tensor:
        q, k, v = self.heads(x)
        seen = F.scaled_dot_product_attention(q, k, v, visible[:, None]).transpose(1, 2).flatten(2)
        x = self.norm1(x + self.dropout(self.mix(seen)))
        return self.norm2.forward(x + self.dropout(self.down(F.gelu(self.up(x), approximate="tanh"))))

    def sources(self, x: Tensor, visible: Tensor, weight: Tensor) -> Tensor:
        """Hand each token's `weight` down: half to itself, half to the tokens that it attends to."""
        q, k, _ = self.heads(x)
        scores: Tensor = (q @ k.mT / q.shape[-1] ** 0.5).masked_fill(~visible[:, None], NEVER)
        return (weight + (weight[:, :, None] * scores.softmax(-1).mean(1)).sum(1)) / 2


@dataclass
class Encoding:
    states: list[Tensor]  # after 0, 1, ... LAYERS layers
    together: Tensor  # [row, token, token]: whether two tokens are of one window
    worth: dict[int, Tensor]  # the keep heads' scores, by depth
    alive: Tensor  # the tokens that reached the top


class Network(nn.Module):
    """Word vectors are frozen: that keeps French aligned with English while English data dominates."""

    def __init__(self, vocabulary: int, layers: Iterable[int], dropout: float) -> None:
        super().__init__()
        self.words = nn.Embedding(vocabulary, HIDDEN).requires_grad_(False)
        self.positions = nn.Embedding(POSITIONS, HIDDEN)
        self.norm = nn.LayerNorm(HIDDEN)
        self.layers = nn.ModuleDict({str(number): Layer(dropout) for number in layers})
        self.skim = head(HIDDEN)
        self.keeps = nn.ModuleDict({str(depth): head(64) for depth in DROP_POWERS})
        self.span = nn.Linear(HIDDEN, 2)
        self.pool = nn.Linear(HIDDEN, HIDDEN)
        self.relevance = nn.Linear(HIDDEN, 1)
        # Start near even odds: a window has thousands of spans and about a hundred tokens.
        nn.init.normal_(self.span.weight, std=0.02)
        nn.init.constant_(self.span.bias, -4)
        nn.init.constant_(self.skim.get_parameter("2.bias"), -5)

    def forward(self, ids: Tensor, positions: Tensor, owner: Tensor, keep: Tensor | None) -> Encoding:
        """Encode rows of packed windows. A dropped token stays in its place, but nothing attends to it."""
        visible = together = owner[:, :, None] == owner[:, None, :]
        alive = torch.ones_like(ids, dtype=torch.bool)
        states, worth = [self.norm(self.words(ids) + self.positions(positions))], {}
        for number, depth in enumerate(range(1, LAYERS + 1)):
            present = str(number) in self.layers
            states.append(self.layers[str(number)](states[-1], visible) if present else states[-1])
            if keep is not None and depth in DROP_POWERS:
                with torch.autocast(ids.device.type, enabled=False):  # half precision would make ties
                    worth[depth] = self.keeps[str(depth)](states[-1])[..., 0]
                rank = worth[depth].detach().masked_fill(positions == 0, -NEVER)
                ahead = (visible & (rank[:, None, :] > rank[:, :, None])).sum(-1)
                room = (together.sum(-1) * keep ** DROP_POWERS[depth]).ceil().clamp_min(FEWEST_KEPT)
                alive = alive & (ahead < room)
                visible = together & alive[:, None, :]
        return Encoding(states, together, worth, alive)
