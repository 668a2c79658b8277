"""Writes the shared inputs and the references, computed in float64, to data/."""
from typing import Any, Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

Array = NDArray[Any]
MILLION = 1 << 20


def picture(rng: np.random.Generator) -> Array:
    """Random 40 px blocks plus noise: noise alone would blur to a constant and hide errors."""
    blocks = rng.integers(0, 192, (1080 // 40, 1920 // 40, 4), np.uint8).repeat(40, 0).repeat(40, 1)
    return blocks + rng.integers(0, 64, (1080, 1920, 4), np.uint8)


def kernel(rng: np.random.Generator) -> Array:
    """5 x 5, mirror-symmetric and not separable."""
    weights: Array = rng.random((3, 3))[np.ix_([0, 1, 2, 1, 0], [0, 1, 2, 1, 0])]
    return np.asarray(weights / weights.sum(), np.float32)


def square(values: Array, n: int) -> Array:
    return values[:n * n].reshape(n, n)


def jacobi(grid: Array) -> Array:
    cross = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]]) / 4
    for _ in range(100):
        grid = ndimage.correlate(grid, cross, mode="constant")
    return grid


def lanczos_half(image: Array, axis: int) -> Array:
    taps = (np.arange(12) - 5.5) / 2
    weights = np.sinc(taps) * np.sinc(taps / 3)
    filtered: Array = ndimage.correlate1d(image, weights / weights.sum(), axis)
    return filtered.take(range(1, image.shape[axis], 2), axis)


def array_references(x: Array, y: Array) -> Iterator[tuple[str, Array]]:
    yield "sgemm256", square(x, 256) @ square(y, 256)
    yield "sgemm1024", square(x, 1024) @ square(y, 1024)
    yield "saxpy", 2.5 * x + y
    yield "chain8", np.maximum(np.sqrt(abs((x * 2 + y) * x - .5)), .25) * y
    yield "sum", x.sum()
    yield "transpose", square(x, 2048).T
    yield "cumsum", x[:MILLION].cumsum()
    yield "sort", np.sort(x[:MILLION])
    spectrum = np.fft.fft2(square(x, 512) + 1j * square(y, 512) - (.5 + .5j))
    yield "fft2", np.stack([spectrum.real, spectrum.imag], -1)
    yield "jacobi", jacobi(square(x, 512))
    yield "tiny", x[:16] + y[:16]


def picture_references(levels: Array, k5: Array) -> Iterator[tuple[str, Array]]:
    image = levels.astype(np.float64)
    yield "gauss2", ndimage.gaussian_filter(image, (2, 2, 0), truncate=3)
    yield "gauss8", ndimage.gaussian_filter(image, (8, 8, 0), truncate=3)
    yield "conv5", ndimage.correlate(image, k5[..., None])
    yield "median3", ndimage.median_filter(levels, (3, 3, 1))
    sobel = np.outer([1, 2, 1], [-1, 0, 1]) / 4
    yield "sobel", np.hypot(*(ndimage.correlate(image, k[..., None]) for k in (sobel, sobel.T)))
    yield "bilinear", image.reshape(540, 2, 960, 2, 4).mean((1, 3))
    yield "lanczos", lanczos_half(lanczos_half(image, 0), 1)
    yield "hist", np.bincount(levels[..., 0].ravel(), minlength=256)


def main() -> None:
    rng = np.random.default_rng(1)
    x, y = rng.random((2, 4 * MILLION), np.float32)
    levels = picture(rng)
    k5 = kernel(rng)
    for name, values in {"x.f32": x, "y.f32": y, "img.u8": levels, "k5.f32": k5}.items():
        values.tofile(f"data/{name}")
    for references in (array_references(x.astype(np.float64), y.astype(np.float64)),
                       picture_references(levels, k5)):
        for work, reference in references:
            np.save(f"data/ref.{work}.npy", np.asarray(reference, np.float32))


if __name__ == "__main__":
    main()
