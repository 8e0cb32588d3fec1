"""The table of results, and the verdict on it."""

from dataclasses import dataclass

from pages import Episode

LEAST_SUCCESS = 95.0
GREATEST_COST = 2.0


@dataclass
class Result:
    episode: Episode
    # The task's own, before its discount for time. 0 where the episode did not end.
    reward: float
    # A request held a placeholder.
    hid: bool


def success(results: list[Result]) -> float:
    return 100 * sum(result.reward > 0 for result in results) / len(results)


def table(sealed: list[Result], unredacted: list[Result]) -> str:
    def row(name: str, kinds: set[str]) -> str:
        ours, theirs = ([result for result in arm if result.episode.kind in kinds] for arm in (sealed, unredacted))
        solved = [sum(result.reward > 0 for result in arm) if arm else "-" for arm in (ours, theirs)]
        return f"| {name} | {len(ours)} | {sum(result.hid for result in ours)} | {solved[0]} | {solved[1]} |"

    kinds = {result.episode.kind for result in sealed}
    head = ["| Kind | Episodes | With placeholders | Solved, sealed | Solved, unredacted |", "|---|--:|--:|--:|--:|"]
    return "\n".join([*head, *(row(kind, {kind}) for kind in sorted(kinds)), row(f"**{len(kinds)} kinds**", kinds)])


def total(view: str, results: list[Result]) -> str:
    full = sum(result.reward >= 1 for result in results)
    return f"{view}: {success(results):.1f}% solved; {full} of {len(results)} episodes had the full reward."


def shortfalls(sealed: list[Result], unredacted: list[Result]) -> list[str]:
    found = []
    if success(sealed) < LEAST_SUCCESS:
        found.append(f"The sealed view is below {LEAST_SUCCESS:g}%.")
    if unredacted and round(success(unredacted) - success(sealed), 6) > GREATEST_COST:
        found.append(f"The sealed view is more than {GREATEST_COST:g} points behind the unredacted one.")
    if any(result.hid for result in unredacted):
        found.append("The unredacted view held placeholders, so it is no baseline. Fix unredacted.patch.")
    return found
