"""Baselines from scientific Python, on one thread. Prints the answer and the seconds from load to answer.

usage: scientific.py best GRID.npy PICTURE            OpenCV's filter2D, the fastest general method measured
       scientific.py disjoint GRID.txt PICTURE COUNT  an integer program, solved by HiGHS
       scientific.py angles GRID.npy ROWS COLS STEP sum|std
                                                      filter2D with a rectangle at every STEP degrees
       scientific.py range|std GRID.npy PICTURE       OpenCV's dilate and erode, or filter2D twice
       scientific.py conditions GRID.npy WIND.npy PICTURE HEIGHT SLOPE WIND
                                                      Sobel for the slope, dilate and filter2D for the measures
       scientific.py limits GRID.npy WIND.npy PICTURE SHARE
                                                      prints limits for that job which SHARE of the sites meet
       scientific.py read GRID.tif                    GDAL reads it, and NumPy takes the least cell
       scientific.py counters|pieces FILE.jsonl       integer programs, solved by HiGHS
       scientific.py terrain GRID.npy SIDE SEED       writes an input
       scientific.py compress GRID.npy GRID.tif CODEC writes an input
A PICTURE is rows of "#" and ".", with "/" between them. It may be turned.
"""

import json
import sys
import time
from collections.abc import Callable

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from osgeo import gdal, gdal_array
from scipy import optimize, sparse


def turns(picture: str) -> list[NDArray[np.float32]]:
    first = np.array([[cell == "#" for cell in row] for row in picture.split("/")], np.float32)
    return list({(k.tobytes(), k.shape): k for k in (np.rot90(first, i).copy() for i in range(4))}.values())


def best(path: str, picture: str) -> float:
    grid = np.load(path)
    sums = np.empty_like(grid)
    return min(least_where_it_fits(cv2.filter2D(grid, -1, kernel, sums, anchor=(0, 0)), kernel) for kernel in turns(picture))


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


def least_where_it_fits(scores: NDArray[np.generic], kernel: NDArray[np.generic]) -> float:
    rows, cols = np.subtract(scores.shape, kernel.shape) + 1
    return float(cv2.minMaxLoc(scores[:rows, :cols])[0])


def turned_rectangle(rows: int, cols: int, degrees: int) -> NDArray[np.float32]:
    """The share of each cell that the rectangle covers, with no empty row or column."""
    corners = cv2.boxPoints(((0, 0), (cols, rows), degrees))
    reach_x, reach_y = np.ceil(np.abs(corners).max(0) - 0.5001).astype(int)
    cell = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]], np.float32)
    y, x = np.mgrid[-reach_y:reach_y + 1, -reach_x:reach_x + 1]
    sin, cos = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    depth = np.minimum(cols / 2 - np.abs(x * cos + y * sin), rows / 2 - np.abs(y * cos - x * sin))
    shares: NDArray[np.float32] = (depth > 0).astype(np.float32)
    for row, col in np.argwhere(np.abs(depth) < 0.75):
        centre = np.array([x[row, col], y[row, col]], np.float32)
        shares[row, col] = cv2.intersectConvexConvex(corners - centre + 1e-5, cell)[0]
    return shares


def angles(path: str, rows: str, cols: str, step: str, score: str) -> float:
    grid = np.load(path)
    kernels = [turned_rectangle(int(rows), int(cols), degrees) for degrees in range(0, 180, int(step))]
    if score == "std":
        return least_deviation_under(grid, kernels)
    return min(least_where_it_fits(cv2.filter2D(grid, -1, kernel, anchor=(0, 0)), kernel) for kernel in kernels)


def least_range(path: str, picture: str) -> float:
    grid, kernel = np.load(path), turns(picture)[0].astype(np.uint8)
    return least_where_it_fits(cv2.dilate(grid, kernel, anchor=(0, 0)) - cv2.erode(grid, kernel, anchor=(0, 0)), kernel)


def least_deviation(path: str, picture: str) -> float:
    return least_deviation_under(np.load(path), turns(picture)[:1])


def least_deviation_under(grid: NDArray[np.float32], kernels: list[NDArray[np.float32]]) -> float:
    heights = grid.astype(np.float64)
    planes, variances = (heights, heights * heights), []
    for kernel in kernels:
        weights = kernel.astype(np.float64) / kernel.sum(dtype=np.float64)
        means, squares = (cv2.filter2D(plane, -1, weights, anchor=(0, 0)) for plane in planes)
        variances.append(least_where_it_fits(squares - means * means, kernel))
    return float(np.sqrt(min(variances)))


def site_measures(path: str, wind_path: str, picture: str) -> list[NDArray[np.float32]]:
    """Each site's mean slope, greatest height, greatest slope and mean wind, on cells of 30 m."""
    grid, wind, kernel = np.load(path), np.load(wind_path), turns(picture)[0]
    across, down = (cv2.Sobel(grid, cv2.CV_32F, dx, 1 - dx, scale=1 / (8 * 30)) for dx in (1, 0))
    slope = np.degrees(np.arctan(cv2.magnitude(across, down)))
    means = [cv2.filter2D(plane, -1, kernel / kernel.sum(), anchor=(0, 0)) for plane in (slope, wind)]
    maxima = [cv2.dilate(plane, kernel.astype(np.uint8), anchor=(0, 0)) for plane in (grid, slope)]
    rows, cols = np.subtract(grid.shape, kernel.shape)  # the outer cells have no slope
    return [plane[1:rows, 1:cols] for plane in (means[0], *maxima, means[1])]


def conditions(path: str, wind_path: str, picture: str, *limits: str) -> float:
    scores, heights, slopes, winds = site_measures(path, wind_path, picture)
    allowed = (heights <= float(limits[0])) & (slopes <= float(limits[1])) & (winds >= float(limits[2]))
    return float(cv2.minMaxLoc(scores, allowed.view(np.uint8))[0])


def limits_for(path: str, wind_path: str, picture: str, share: str) -> str:
    """The limits on height and slope each keep half of the sites, and the limit on wind does the rest."""
    _, heights, slopes, winds = site_measures(path, wind_path, picture)
    height, slope = np.median(heights), np.median(slopes)
    left = winds[(heights <= height) & (slopes <= slope)]
    return f"{height:.2f},{slope:.3f},{np.quantile(left, max(0, 1 - float(share) * winds.size / left.size)):.2f}"


def read(path: str) -> float:
    return float(gdal.Open(path).ReadAsArray().min())


def least_whole(costs: NDArray[np.float64], matrix: NDArray[np.float64], totals: NDArray[np.float64]) -> int:
    result = optimize.milp(costs, constraints=optimize.LinearConstraint(matrix, totals, totals),
                           integrality=np.ones(len(costs)), options={"mip_rel_gap": 0})
    return round(float(result.fun))


def counters(path: str) -> float:
    total = 0
    for machine in map(json.loads, open(path)):
        effects = [np.bincount(button["cells"], minlength=len(machine["goal"])) for button in machine["buttons"]]
        total += least_whole(np.ones(len(effects)), np.transpose(effects), np.array(machine["goal"]))
    return total


def pieces(path: str) -> float:
    """Each piece is set once, and each cell's total is a multiple of the colours."""
    level = json.load(open(path))
    board, pictures = np.array(level["board"]), level["rules"]["pieces"]
    index, columns = np.arange(board.size).reshape(board.shape), []
    for piece, picture in enumerate(pictures):
        shape = turns(picture)[0] > 0
        for cells in sliding_window_view(index, shape.shape)[:, :, shape].reshape(-1, int(shape.sum())):
            columns.append(np.bincount([*cells, board.size + piece], minlength=board.size + len(pictures)))
    wraps = -level["rules"]["colors"] * np.eye(board.size + len(pictures), board.size)
    matrix = np.hstack([np.transpose(columns), wraps])
    return len(pictures) + least_whole(np.zeros(matrix.shape[1]), matrix, np.r_[-board.ravel(), np.ones(len(pictures))])


def terrain(path: str, side: str, seed: str) -> float:
    """Filters noise so that its amplitude falls with the 1.8th power of the frequency."""
    n = int(side)
    spectrum = np.fft.rfft2(np.random.default_rng(int(seed)).standard_normal((n, n)))
    squared = np.add.outer(np.fft.fftfreq(n, 1.0) ** 2, np.fft.rfftfreq(n, 1.0) ** 2)
    heights = np.fft.irfft2(spectrum / np.where(squared > 0, squared, np.inf) ** 0.9)
    np.save(path, np.interp(heights, [heights.min(), heights.max()], [200, 1700]).astype(np.float32))
    return 0


def compress(path: str, target: str, codec: str) -> float:
    options = f"-co TILED=YES -co BLOCKXSIZE=512 -co BLOCKYSIZE=512 -co PREDICTOR=3 -co COMPRESS={codec}"
    gdal.Translate(target, gdal_array.OpenArray(np.load(path)), options=options)
    return 0


JOBS: dict[str, Callable[..., float | str]] = {
    "best": best, "disjoint": disjoint, "angles": angles, "range": least_range, "std": least_deviation, "read": read,
    "counters": counters, "pieces": pieces, "terrain": terrain, "compress": compress,
    "conditions": conditions, "limits": limits_for,
}

if __name__ == "__main__":
    cv2.setNumThreads(1)
    start = time.perf_counter()
    answer = JOBS[sys.argv[1]](*sys.argv[2:])
    print(answer, time.perf_counter() - start)
