"""Times `privis redact` beside Presidio's analyser, on the text file that the argument names."""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path

PRESIDIO = """
import sys, tldextract
tldextract.extract = tldextract.TLDExtract(suffix_list_urls=())
from presidio_analyzer import AnalyzerEngine
analyzer = AnalyzerEngine()
for line in sys.stdin:
    analyzer.analyze(line, "en")
"""


def seconds(command: list[str], text: bytes) -> tuple[float, float]:
    """Of the processor and of the clock."""

    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before, began = used(), time.perf_counter()
    subprocess.run(command, input=text, stdout=subprocess.DEVNULL, check=True)
    return used() - before, time.perf_counter() - began


if __name__ == "__main__":
    prose = Path(sys.argv[1]).read_bytes()
    commands = {"PRIVIS": [os.environ["PRIVIS"], "redact"], "Presidio": [sys.argv[2], "-c", PRESIDIO]}
    for name, command in commands.items():
        pairs = zip(seconds(command, prose), seconds(command, b"Hello\n"), strict=True)
        cpu, clock = ((whole - start) * 1e6 / len(prose) for whole, start in pairs)
        print(f"{name:10} {cpu:.0f} s of CPU and {clock:.0f} s by the clock for each MB, without its start")
