"""What a process and all its descendants use."""

import contextlib
import os
from pathlib import Path


def family(pid: int) -> list[int]:
    children: list[int] = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with contextlib.suppress(OSError):
            children += map(int, listing.read_text().split())
    return [pid, *(descendant for child in children for descendant in family(child))]


def readings(pid: int, name: str) -> list[str]:
    texts = []
    for member in family(pid):
        with contextlib.suppress(OSError):
            texts.append(Path(f"/proc/{member}/{name}").read_text())
    return texts


def memory_mib(pid: int) -> float:
    """Proportional memory, in which a shared page counts once."""
    lines = (line for text in readings(pid, "smaps_rollup") for line in text.splitlines())
    return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024


def cpu_seconds(pid: int) -> float:
    fields = (text.rpartition(")")[2].split() for text in readings(pid, "stat"))
    return sum(int(field[11]) + int(field[12]) for field in fields) / os.sysconf("SC_CLK_TCK")
