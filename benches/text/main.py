"""Scores `privis redact --jsonl` on labelled text.

Each line of a file is {"text": …, "spans": [{"start", "end", "personal"}]}, with offsets in code points. A span that is
labelled and not personal, such as a place or a firm, may be hidden or sent.
"""

import json
import os
import re
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

Record = dict[str, Any]


def mask(text: str, spans: list[Record]) -> list[bool]:
    inside = [False] * len(text)
    for span in spans:
        inside[span["start"] : span["end"]] = [True] * (span["end"] - span["start"])
    return inside


def recall_and_precision(path: Path) -> tuple[float, float]:
    records = [json.loads(line) for line in path.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
    texts = "\n".join(json.dumps({"text": record["text"]}) for record in records).encode()
    output = subprocess.check_output([os.environ["PRIVIS"], "redact", "--jsonl"], input=texts)
    personal = missed = hidden_words = false_alarms = 0
    for record, line in zip(records, output.splitlines(), strict=True):
        text = record["text"]
        hidden, labelled = mask(text, json.loads(line)["spans"]), mask(text, record["spans"])
        for span in record["spans"]:
            if span["personal"]:
                personal += 1
                missed += any(text[at].isalnum() and not hidden[at] for at in range(span["start"], span["end"]))
        for word in re.finditer(r"\S+", text):
            if any(hidden[word.start() : word.end()]):
                hidden_words += 1
                false_alarms += not any(labelled[word.start() : word.end()])
    return 1 - missed / personal, 1 - false_alarms / hidden_words


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit('Name the labelled files: make eval-text ARGS="a.jsonl b.jsonl"')
    scores = {Path(name).stem: recall_and_precision(Path(name)) for name in sys.argv[1:]}
    recalls, precisions = zip(*scores.values(), strict=True)
    scores["mean"] = statistics.mean(recalls), statistics.mean(precisions)
    for name, (recall, precision) in scores.items():
        print(f"{name:16} recall {recall:.3f}, precision {precision:.3f}")


if __name__ == "__main__":
    main()
