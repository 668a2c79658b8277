"""cpu.py numpy|opencv WORKLOAD: times native CPU code, if that library has the workload."""
import json
import sys
import time
from pathlib import Path
from typing import Any, Callable

import cv2
import numpy as np
import scipy.fft
from scipy.linalg.blas import saxpy

from data import MILLION, Array, square

Workloads = dict[str, tuple[list[Array], Callable[..., Any]]]

X, Y, K5 = (np.fromfile(f"data/{name}.f32", np.float32) for name in ("x", "y", "k5"))
PICTURE = np.fromfile("data/img.u8", np.uint8).reshape(1080, 1920, 4)
RED = PICTURE[..., 0].copy()
CROSS = np.array([[0, .25, 0], [.25, 0, .25], [0, .25, 0]], np.float32)


def two(n: int) -> list[Array]:
    return [square(X, n), square(Y, n)]


def complex_pairs() -> Array:
    return np.dstack(two(512)) - np.float32(.5)


def numpy_workloads() -> Workloads:
    def jacobi(grid: Array) -> Array:
        g = np.pad(grid, 1)
        for _ in range(100):
            g[1:-1, 1:-1] = .25 * (g[:-2, 1:-1] + g[2:, 1:-1] + g[1:-1, :-2] + g[1:-1, 2:])
        return g[1:-1, 1:-1]

    return {
        "sgemm256": (two(256), np.matmul),
        "sgemm1024": (two(1024), np.matmul),
        "saxpy": ([X, Y.copy()], lambda a, b: saxpy(a, b, a=2.5)),
        "chain8": ([X, Y], lambda a, b: np.maximum(np.sqrt(abs((a * 2 + b) * a - .5)), .25) * b),
        "sum": ([X], np.sum),
        "transpose": ([square(X, 2048)], lambda a: a.T.copy()),
        "cumsum": ([X[:MILLION]], np.cumsum),
        "sort": ([X[:MILLION]], np.sort),
        "fft2": ([complex_pairs().view(np.complex64)[..., 0]],
                 lambda a: scipy.fft.fft2(a, workers=2).view(np.float32)),
        "hist": ([RED.ravel()], lambda a: np.bincount(a, minlength=256)),
        "jacobi": ([square(X, 512)], jacobi),
        "tiny": (two(4), np.add),
    }


def opencv_workloads() -> Workloads:
    def gemm(a: Array, b: Array) -> Any:
        return cv2.gemm(a, b, 1, None, 0)

    def chain8(a: Array, b: Array) -> Any:
        return cv2.multiply(
            cv2.max(cv2.sqrt(cv2.absdiff(cv2.multiply(cv2.scaleAdd(a, 2, b), a), .5)), .25), b)

    def sobel(a: Array) -> Any:
        return cv2.convertScaleAbs(
            cv2.magnitude(cv2.Sobel(a, cv2.CV_32F, 1, 0), cv2.Sobel(a, cv2.CV_32F, 0, 1)),
            alpha=.25)

    def jacobi(grid: Array) -> Array:
        for _ in range(100):
            grid = cv2.filter2D(grid, -1, CROSS, borderType=cv2.BORDER_CONSTANT)
        return grid

    cv2.ocl.setUseOpenCL(False)
    return {
        "sgemm256": (two(256), gemm),
        "sgemm1024": (two(1024), gemm),
        "saxpy": (two(2048), lambda a, b: cv2.scaleAdd(a, 2.5, b)),
        "chain8": (two(2048), chain8),
        "sum": ([square(X, 2048)], lambda a: cv2.sumElems(a)[0]),
        "transpose": ([square(X, 2048)], cv2.transpose),
        "sort": ([X[None, :MILLION]], lambda a: cv2.sort(a, cv2.SORT_EVERY_ROW)),
        "fft2": ([complex_pairs()], cv2.dft),
        "gauss2": ([PICTURE], lambda a: cv2.GaussianBlur(a, (13, 13), 2)),
        "gauss8": ([PICTURE], lambda a: cv2.GaussianBlur(a, (49, 49), 8)),
        "conv5": ([PICTURE], lambda a: cv2.filter2D(a, -1, K5.reshape(5, 5))),
        "sobel": ([PICTURE], sobel),
        "median3": ([PICTURE], lambda a: cv2.medianBlur(a, 3)),
        "bilinear": ([PICTURE], lambda a: cv2.resize(a, (960, 540))),
        "hist": ([RED], lambda a: cv2.calcHist([a], [0], None, [256], [0, 256])),
        "jacobi": ([square(X, 512)], jacobi),
        "tiny": (two(4), cv2.add),
    }


def median_ms(work: Callable[[], None]) -> float:
    """One warm-up, then 11 samples, or 5 when the first takes over 200 ms."""
    def once() -> float:
        start = time.perf_counter()
        work()
        return (time.perf_counter() - start) * 1e3

    work()
    first = once()
    return float(np.median([first] + [once() for _ in range(4 if first > 200 else 10)]))


def main(peer: str, work: str) -> None:
    workloads = {"numpy": numpy_workloads, "opencv": opencv_workloads}[peer]()
    if work not in workloads:
        return
    inputs, operation = workloads[work]
    calls = 200 if work == "tiny" else 1
    result = np.array(operation(*inputs))  # Copied first: saxpy works in place.

    def repeat() -> None:
        for _ in range(calls):
            operation(*inputs)

    resident = median_ms(repeat) / calls
    if result.dtype == np.uint8:
        result.tofile(f"out/{peer}.{work}.u8")
    else:
        result.astype(np.float32).tofile(f"out/{peer}.{work}.f32")
    Path(f"out/{peer}.{work}.json").write_text(json.dumps({"resident": resident}))
    print(f"{peer}.{work} {resident:g} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
