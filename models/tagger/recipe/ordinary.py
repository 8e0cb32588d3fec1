"""Lists English words that are in use and in no list of names. In a short line, the tagger may not hide these alone."""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

from lists import Pools, lists
from pools import census

LEAST_USES = 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    pools: Pools = lists() | json.loads((options.work / "pools.json").read_bytes())

    # A definition begins with its own term, which may be as rare as a name.
    texts = [text.partition(" - >")[2] for text in pools["definition"]] + pools["usage"] + pools["manual"]
    uses = Counter(re.findall(r"(?<![\w-])[a-z]{3,}(?![\w-])", " ".join(texts + pools["en_message"])))
    listed = [name for kind in ("first:female", "first:male", "last") for name in census(kind, 100_000)]
    listed += [name for pool, entries in pools.items() if pool.endswith(("_first", "_last")) for name in entries]
    names = set(re.findall(r"\w+", " ".join(listed).lower()))
    used = {word for word, count in uses.items() if count >= LEAST_USES} - names
    plurals = {f"{term}s" for term in used.intersection(pools["term"]) if len(term) > 5 and term[-1] not in "sy"}
    words = sorted(used | (plurals - names))
    options.out.write_text("".join(f"{word}\n" for word in words), "ascii")


if __name__ == "__main__":
    main()
