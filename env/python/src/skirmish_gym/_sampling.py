from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._values import as_array

# Up to this many rows, a loop costs less than NumPy's calls do. An opponent is mostly asked about so few.
_FEW_ROWS = 24


def random_actions(mask: ArrayLike, rng: np.random.Generator | None = None) -> NDArray[np.int32]:
    """Draws a legal action uniformly from each row of a mask [..., actions]. A row with none gives 0.

    It takes one random number a row, where an argmax over masked noise takes one an action.
    """
    mask = as_array(mask, np.bool_)
    width = mask.shape[-1]
    (legal,) = mask.ravel().nonzero()
    if not legal.size:
        return np.zeros(mask.shape[:-1], np.int32)
    row_starts = np.arange(0, mask.size + 1, width)
    bounds = legal.searchsorted(row_starts)
    draws = (rng or np.random.default_rng()).random(len(bounds) - 1)
    if len(draws) <= _FEW_ROWS:
        rows = zip(draws.tolist(), pairwise(bounds.tolist()), strict=True)
        chosen = [legal.item(lo + int(draw * (hi - lo))) % width if lo < hi else 0 for draw, (lo, hi) in rows]
        return np.array(chosen, np.int32).reshape(mask.shape[:-1])
    counts = bounds[1:] - bounds[:-1]
    picks = bounds[:-1] + (draws * counts).astype(np.intp)
    actions: NDArray[np.intp] = (legal.take(picks, mode="clip") - row_starts[:-1]) * (counts > 0)
    return actions.astype(np.int32).reshape(mask.shape[:-1])
