"""Draws speed ratios as horizontal bars that start from 1 on a logarithmic axis."""
import math
from html import escape
from typing import NamedTuple

WIDTH, LEFT, RIGHT, TOP = 760, 140, 700, 100
ROW, BAR = 32, 12
SERIES = [("against the fastest shader peer", "#1f6fb2"),
          ("against native CPU code (NumPy or OpenCV)", "#e0a458")]


class Bars(NamedTuple):
    work: str
    shader: float | None
    native: float | None


def figure(value: float, digits: int) -> str:
    """At least that many significant digits, and no exponent."""
    return f"{value:.{max(0, digits - 1 - math.floor(math.log10(value)))}f}"


def text(x: float, y: float, words: str, anchor: str = "start", size: int = 12) -> str:
    return (f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size}">'
            f"{escape(words)}</text>")


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height}" fill="{colour}"/>'


def chart(rows: list[Bars], driver: str) -> str:
    logs = [math.log10(ratio) for row in rows for ratio in (row.shader, row.native) if ratio]
    low, high = math.floor(min([-1, *logs])), math.ceil(max([1, *logs]))
    bottom = TOP + ROW * len(rows)
    height = bottom + 52

    def place(ratio: float) -> float:
        return LEFT + (RIGHT - LEFT) * (math.log10(ratio) - low) / (high - low)

    even = place(1)
    parts = [box(0, 0, WIDTH, height, "#fff"),
             text(20, 30, "How many times faster gpgpu is", size=18),
             text(20, 50, f"Data already on the device; {driver}")]
    for i, (label, colour) in enumerate(SERIES):
        parts += [box(20 + 250 * i, 68, BAR, BAR, colour), text(38 + 250 * i, 78, label)]
    for tick in (10.0 ** power for power in range(low, high + 1)):
        parts += [box(place(tick) - .5, TOP - 4, 1, bottom - TOP + 4, "#e2e2e2"),
                  text(place(tick), bottom + 16, f"{tick:g}×", "middle")]
    for n, row in enumerate(sorted(rows, key=lambda row: -(row.shader or 0))):
        top = TOP + ROW * n
        parts.append(text(20, top + BAR + 5, row.work, size=13))
        for i, ratio in enumerate((row.shader, row.native)):
            if ratio:
                end, y = place(ratio), top + (BAR + 1) * i
                gap, anchor = (4, "start") if ratio >= 1 else (-4, "end")
                parts += [box(min(even, end), y, abs(end - even), BAR, SERIES[i][1]),
                          text(end + gap, y + 10, f"{figure(ratio, 2)}×", anchor, 11)]
    parts += [box(even - .5, TOP - 4, 1, bottom - TOP + 4, "#222"),
              text(even - 12, bottom + 38, "← gpgpu is slower", "end"),
              text(even + 12, bottom + 38, "gpgpu is faster →")]
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
                      f'viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" fill="#222">',
                      *parts, "</svg>\n"])
