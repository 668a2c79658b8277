"""report.py WORKLOAD...: prints the table and writes peers.svg.

Exits with 1 if a program failed or ran on another driver, or if our result is wrong.
"""
import sys
from pathlib import Path
from statistics import geometric_mean

from chart import Bars, chart, figure
from results import NATIVE_PEERS, SHADER_PEERS, Result, Row

MEAN_TARGET = 3.5
TARGETS = {work: float(target) for work, target in
           map(str.split, Path(__file__).with_name("targets.tsv").read_text().splitlines())}


def times(result: Result | None) -> str:
    if result is None:
        return "-"
    both = " / ".join(figure(ms, 3) for ms in (result.resident, result.roundtrip) if ms)
    return f"{both} {result.fault}".strip()


def native(row: Row) -> str:
    """The faster library with a right result, or else what became of each."""
    fastest = row.fastest(NATIVE_PEERS)
    shown = [fastest] if fastest else [peer for peer in NATIVE_PEERS if peer in row.results]
    return ", ".join(f"{times(row.results[p])} ({NATIVE_PEERS[p]})" for p in shown) or "-"


def print_table(rows: list[Row]) -> None:
    head = ["Workload", "gpgpu", *SHADER_PEERS.values(), "Native CPU", "Ratio", "Target",
            "Round trip no slower"]
    print("| " + " | ".join(head) + " |\n" + "|---" * len(head) + "|")
    for row in rows:
        ratio = row.ratio(SHADER_PEERS)
        cells = [f"`{row.work}`",
                 *(times(row.results.get(peer)) for peer in ["ours", *SHADER_PEERS]),
                 native(row),
                 figure(ratio, 3) if ratio else "-",
                 f"{TARGETS[row.work]:g}" if row.work in TARGETS else "-",
                 {True: "yes", False: "no", None: "-"}[row.wins_round_trip()]]
        print("| " + " | ".join(cells) + " |")


def print_summary(rows: list[Row]) -> None:
    ratios = {row.work: row.ratio(SHADER_PEERS) for row in rows if row.work in TARGETS}
    if known := [ratio for ratio in ratios.values() if ratio]:
        print(f"Geometric mean: {geometric_mean(known):.2f}x over {len(known)} of the "
              f"{len(TARGETS)} workloads with a target; the target for all is {MEAN_TARGET}x.")
    short = [work for work, ratio in ratios.items() if (ratio or 0) < TARGETS[work]]
    slower = [row.work for row in rows if row.wins_round_trip() is False]
    print(f"Short of the target: {', '.join(short) or 'none'}.")
    print(f"Slower round trip: {', '.join(slower) or 'none'}.")


def main(works: list[str]) -> int:
    rows = [Row(work) for work in works]
    driver = next((row.ours.renderer for row in rows if row.ours.renderer), "an unknown driver")
    print(f"Milliseconds, resident / round trip, on {driver}.")
    print("The ratio is the fastest shader peer's resident time over ours.\n")
    print_table(rows)
    print()
    print_summary(rows)
    bars = [Bars(row.work, row.ratio(SHADER_PEERS), row.ratio(NATIVE_PEERS))
            for row in rows if row.work in TARGETS]
    Path("peers.svg").write_text(chart(bars, driver), encoding="utf-8")
    faults = [f"{peer}.{row.work}: {result.fault}" for row in rows
              for peer, result in row.results.items()
              if result.fault in ("FAILED", "OTHER DRIVER") or (peer == "ours" and result.fault)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
