"""Pack windows into batches of one shape, several windows to a row, so that little is padding."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from training.windows import PAD, Window

WIDTH = 384


class Batch(NamedTuple):
    # For each token, as [row, WIDTH]:
    ids: Tensor
    positions: Tensor
    owner: Tensor  # its window; padding has a number past the last
    left: Tensor  # text tokens from here to the window's end; 0 outside the text
    # For each window:
    heads: Tensor  # where it starts, counting through the rows
    group: Tensor
    novel: Tensor
    # For each right answer:
    gold: Tensor  # window, first token, further tokens
    groups: int

    def to(self, device: str) -> "Batch":
        return Batch._make([*(tensor.to(device, non_blocking=True) for tensor in self[:-1]), self.groups])


class Placed(NamedTuple):
    window: Window
    group: int
    at: int


def place(windows: list[Window], room: list[int]) -> list[int]:
    """Where each window starts, taken from the first row with `room`; shorter than `windows` if they overflow."""
    starts = []
    for window in windows:
        row = next((row for row, free in enumerate(room) if free >= len(window.ids)), None)
        if row is None:
            break
        starts.append((row + 1) * WIDTH - room[row])
        room[row] -= len(window.ids)
    return starts


def batches(groups: Iterable[list[Window]], rows: int) -> Iterator[Batch]:
    """A group is never split between batches, and windows keep their order."""
    room, count = [WIDTH] * rows, 0
    placed: list[Placed] = []
    for windows in filter(None, groups):
        starts = place(windows, room)
        if len(starts) < len(windows) and placed:
            yield batch(placed, rows)
            room, placed, count = [WIDTH] * rows, [], 0
            starts = place(windows, room)
        placed += [Placed(window, count, at) for window, at in zip(windows, starts, strict=False)]
        count += 1
    if placed:
        yield batch(placed, rows)


def batch(placed: list[Placed], rows: int) -> Batch:
    tokens = np.zeros((4, rows * WIDTH), np.int64)
    ids, positions, owner, left = tokens
    ids[:], positions[:], owner[:] = PAD, 1, len(placed)
    gold = []
    for number, (window, _, at) in enumerate(placed):
        end = at + len(window.ids)
        ids[at:end], positions[at:end], owner[at:end] = window.ids, np.arange(end - at), number
        left[at + window.text_from : end - 1] = np.arange(end - 1 - at - window.text_from, 0, -1)
        gold += [(number, at + first, last - first) for first, last in window.answers]
    return Batch._make(
        [
            *torch.from_numpy(tokens).view(4, rows, WIDTH),
            torch.tensor([one.at for one in placed]),
            torch.tensor([one.group for one in placed]),
            torch.tensor([one.window.novel for one in placed]),
            torch.tensor(gold, dtype=torch.long).view(-1, 3),
            placed[-1].group + 1,
        ]
    )
