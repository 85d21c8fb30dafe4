"""Squares that keep apart, as an integer program for HiGHS.

usage: packing.py solve GRID.npy SECONDS SIDE GAP COUNT  prints the best total and its bound, or 0 for none.
                                                         With a COUNT of "max" they are counts
       packing.py patches GRID.npy                       leaves data only on the flattest fifth of the grid
"""

import sys

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage, optimize, sparse


def solve(path: str, seconds: str, side: str, gap: str, count: str) -> None:
    """Each anchor is a variable, and each window of SIDE + GAP anchors a side holds one at most."""
    sums = sliding_window_view(np.load(path).astype(float), (int(side), int(side))).sum((2, 3))
    on_data, window = np.isfinite(sums).ravel(), int(side) + int(gap)
    down, across = (sparse.diags([1.0] * window, range(window), shape=(n - window + 1, n)) for n in sums.shape)
    windows = sparse.kron(down, across, format="csc")[:, on_data].tocsr()
    rules = [optimize.LinearConstraint(windows[np.diff(windows.indptr) > 1], ub=1)]
    costs = -np.ones(on_data.sum())
    if count != "max":
        costs = sums.ravel()[on_data]
        rules.append(optimize.LinearConstraint(np.ones((1, len(costs))), int(count), int(count)))
    result = optimize.milp(costs, constraints=rules, integrality=np.ones(len(costs)), bounds=optimize.Bounds(0, 1),
                           options={"mip_rel_gap": 0, "time_limit": float(seconds)})
    print(*(abs(value) if value and np.isfinite(value) else 0 for value in (result.fun, result.mip_dual_bound)))


def patches(path: str) -> None:
    heights = np.load(path)
    steepness = np.hypot(*np.gradient(ndimage.gaussian_filter(heights, 3)))
    np.save(path, np.where(steepness < np.quantile(steepness, 0.2), heights, np.float32("nan")))


if __name__ == "__main__":
    if sys.argv[1] == "solve":
        solve(*sys.argv[2:])
    else:
        patches(sys.argv[2])
