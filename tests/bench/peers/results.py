"""Reads what the contestants left in out/, and checks it against the references in data/."""
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

SHADER_PEERS = {"tfjs": "TensorFlow.js", "gpujs": "gpu.js", "movit": "Movit"}
NATIVE_PEERS = {"numpy": "NumPy", "opencv": "OpenCV"}


@dataclass
class Result:
    """Times in milliseconds. A result with a fault is shown, but enters no ratio."""

    resident: float = 0
    roundtrip: float = 0
    renderer: str = ""
    fault: str = ""


def is_right(peer: str, work: str) -> bool:
    """Pictures are judged in levels, 64 px from the border; floats by the largest value."""
    reference = np.load(f"data/ref.{work}.npy")
    if (peer, work) == ("movit", "tiny"):  # Movit halves 2 x 2 pixels instead.
        reference = np.fromfile("data/img.u8", np.uint8, 16) / 2
    if (peer, work) == ("movit", "conv5"):
        reference = np.roll(reference, (2, 2), (0, 1))
    if peer == "gpujs" and reference.ndim == 3:
        reference = reference[::-1]  # gpu.js flips on upload.
    levels = Path(f"out/{peer}.{work}.u8")
    if levels.exists():
        found = np.fromfile(levels, np.uint8).reshape(reference.shape)
        off = abs(found - reference.clip(0, 255).round())
        inner = off[64:-64, 64:-64] if off.ndim == 3 else off
        return bool(inner.max() <= (1 if peer == "ours" else 2))
    floats = np.fromfile(f"out/{peer}.{work}.f32", np.float32).reshape(reference.shape)
    tolerance = 0 if work in ("sort", "transpose", "hist") else 1e-5 if peer == "ours" else 2e-4
    return bool(abs(floats - reference).max() / abs(reference).max() <= tolerance)


def read_result(peer: str, work: str) -> Result | None:
    if Path(f"out/{peer}.{work}.failed").exists():
        return Result(fault="FAILED")
    path = Path(f"out/{peer}.{work}.json")
    if not path.exists():
        return Result(fault="FAILED") if peer == "ours" else None
    saved = json.loads(path.read_text())
    result = Result(saved["resident"], saved.get("roundtrip", 0), saved.get("renderer", ""))
    if not is_right(peer, work):
        result.fault = "not Gaussian" if peer == "movit" and work.startswith("gauss") else "WRONG"
    return result


class Row:
    """Everybody's results for one workload."""

    def __init__(self, work: str) -> None:
        self.work = work
        self.results = {peer: result for peer in ["ours", *SHADER_PEERS, *NATIVE_PEERS]
                        if (result := read_result(peer, work))}
        self.ours = self.results["ours"]
        # Chromium wraps the driver's name in its own, and drops the commas.
        driver = self.ours.renderer.split(" (")[0].replace(",", "")
        for result in self.sound(SHADER_PEERS).values():
            if driver not in result.renderer.replace(",", ""):
                result.fault = "OTHER DRIVER"

    def sound(self, peers: dict[str, str]) -> dict[str, Result]:
        return {p: r for p, r in self.results.items() if p in peers and not r.fault}

    def fastest(self, peers: dict[str, str]) -> str | None:
        sound = self.sound(peers)
        return min(sound, key=lambda peer: sound[peer].resident) if sound else None

    def ratio(self, peers: dict[str, str]) -> float | None:
        """The resident time of the fastest of these peers, over ours."""
        peer = self.fastest(peers)
        if peer is None or self.ours.fault:
            return None
        return self.results[peer].resident / self.ours.resident

    def wins_round_trip(self) -> bool | None:
        rivals = self.sound(SHADER_PEERS).values()
        if not rivals or self.ours.fault:
            return None
        return all(self.ours.roundtrip <= rival.roundtrip for rival in rivals)
