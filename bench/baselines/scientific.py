"""Baselines from scientific Python, on one thread. Prints the answer and the seconds from load to answer.

usage: scientific.py best GRID.npy PICTURE            OpenCV's filter2D, the fastest general method measured
       scientific.py disjoint GRID.txt PICTURE COUNT  an integer program, solved by HiGHS
A PICTURE is rows of "#" and ".", with "/" between them. It may be turned.
"""

import sys
import time

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import optimize, sparse


def turns(picture: str) -> list[NDArray[np.float32]]:
    first = np.array([[cell == "#" for cell in row] for row in picture.split("/")], np.float32)
    return list({(k.tobytes(), k.shape): k for k in (np.rot90(first, i).copy() for i in range(4))}.values())


def best(path: str, picture: str) -> float:
    grid = np.load(path)
    sums, least = np.empty_like(grid), float("inf")
    for kernel in turns(picture):
        cv2.filter2D(grid, -1, kernel, sums, anchor=(0, 0))
        rows, cols = np.subtract(grid.shape, kernel.shape) + 1
        least = min(least, cv2.minMaxLoc(sums[:rows, :cols])[0])
    return least


def disjoint(path: str, picture: str, count: str) -> float:
    grid = np.loadtxt(path)
    index = np.arange(grid.size).reshape(grid.shape)
    cells = np.vstack([sliding_window_view(index, k.shape)[:, :, k > 0].reshape(-1, int(k.sum())) for k in turns(picture)])
    n, size = cells.shape
    covers = sparse.csr_matrix((np.ones(cells.size), (cells.ravel(), np.repeat(np.arange(n), size))), shape=(grid.size, n))
    rules = [optimize.LinearConstraint(covers, ub=1), optimize.LinearConstraint(np.ones((1, n)), int(count), int(count))]
    result = optimize.milp(grid.ravel()[cells].sum(1), constraints=rules, integrality=np.ones(n), bounds=optimize.Bounds(0, 1),
                           options={"mip_rel_gap": 0})
    return round(float(result.fun))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    start = time.perf_counter()
    answer = best(*sys.argv[2:]) if sys.argv[1] == "best" else disjoint(*sys.argv[2:])
    print(answer, time.perf_counter() - start)
