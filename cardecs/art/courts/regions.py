"""Connected regions of a mask, and growing one. Plain numpy, since scipy is not a dependency."""

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]


def joined_to(mask: Mask, seeds: Mask) -> Mask:
    """The parts of a mask that reach a seed, by steps up, down, left and right."""
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    # Each level run of pixels has a number, so there are thousands to join and not a million.
    runs = starts.cumsum(dtype=np.int32).reshape(mask.shape)
    touching = mask[1:] & mask[:-1] & (starts[1:] | starts[:-1])
    parents = list(range(int(runs[-1, -1]) + 1))

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = parents[parents[run]]
            run = parents[run]
        return run

    for above, below in zip(runs[:-1][touching].tolist(), runs[1:][touching].tolist(), strict=True):
        parents[root(below)] = root(above)
    roots = np.array([root(run) for run in range(len(parents))])
    joined: Mask = np.isin(roots, roots[runs[mask & seeds]]).take(runs) & mask
    return joined


def grown(mask: Mask, steps: int = 1) -> Mask:
    """The mask and everything within that many steps of it, diagonal ones included."""
    for _ in range(steps):
        wider = mask.copy()
        wider[:, 1:] |= mask[:, :-1]
        wider[:, :-1] |= mask[:, 1:]
        mask = wider.copy()
        mask[1:] |= wider[:-1]
        mask[:-1] |= wider[1:]
    return mask
