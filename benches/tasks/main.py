"""MiniWoB++, solved from the sealed request and again from an unredacted one. docs/tasks.md has the method."""

import argparse
import json
import os
import sys
from itertools import takewhile
from pathlib import Path

from driver import Run, run
from scripted import playing

import unredacted
from pages import Episode, Site, served
from scoring import Result, shortfalls, success, table, total
from solvers import SOLVERS, View

MOST_STEPS = 40
LIMIT_S = 900


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benches/tasks/run", description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help="a task's name, such as phone-book (default: all)")
    parser.add_argument("--episodes", type=int, default=5, metavar="N", help="of each kind (default: 5)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the first episode (default: 0)")
    parser.add_argument("--model", metavar="ID", help="a planner as for `privis run`, in place of the solvers")
    parser.add_argument("--sealed-only", action="store_true", help="leave out the unredacted view and its build")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save each episode's requests and events here")
    parser.add_argument("--check", action="store_true", help="only check that unredacted.patch still applies")
    options = parser.parse_args()
    if options.episodes < 1:
        parser.error("--episodes takes 1 or more")
    if unknown := set(options.kinds) - set(SOLVERS):
        parser.error(f"no such kind: {', '.join(sorted(unknown))}. Choose from {', '.join(sorted(SOLVERS))}")
    return options


def attempt(site: Site, episode: Episode, goal: str, binary: str, model: str | None) -> tuple[Run, Exception | None]:
    """One process, and so one placeholder map, for each episode."""

    def start(*planner: str) -> Run:
        options = [*planner, "--max-steps", str(MOST_STEPS)]
        return run(site.url + episode.path, goal, *options, binary=binary, limit_s=LIMIT_S)

    if model:
        return start("--model", model), None
    view = View()
    steps = takewhile(lambda _: "reward" not in site.reports[episode], SOLVERS[episode.kind](view))
    with playing(view, steps) as server:
        return start("--server", server), view.fault


def measure(site: Site, goals: dict[Episode, str], arm: str, binary: str, options: argparse.Namespace) -> list[Result]:
    results = []
    for episode, goal in goals.items():
        outcome, fault = attempt(site, episode, goal, binary, options.model)
        report = site.reports.pop(episode, {})
        if not outcome.requests:
            raise SystemExit(f"{episode.kind}: no planner was asked. {outcome.events[-1:]}")
        if report["goal"] != goal:
            raise SystemExit(f"{episode.kind}: seed {episode.seed} gave two different goals.")
        result = Result(episode, report.get("reward", 0), any(request["placeholders"] for request in outcome.requests))
        results.append(result)
        why = "" if result.reward > 0 else f"  {outcome.requests[0]['goal']}  {fault or outcome.events[-1:]!r:.300}"
        print(f"{arm} {episode.kind} {episode.seed}: {result.reward:g}{why}", file=sys.stderr)
        if options.keep:
            options.keep.mkdir(parents=True, exist_ok=True)
            (options.keep / f"{arm}-{episode.kind}-{episode.seed}.json").write_text(json.dumps(vars(outcome)))
    return results


def main() -> None:
    options = parse()
    if options.check:
        return unredacted.check()
    baseline = None if options.sealed_only else unredacted.build()
    seeds = range(options.seed, options.seed + options.episodes)
    episodes = [Episode(kind, seed) for kind in sorted(set(options.kinds or SOLVERS)) for seed in seeds]
    with served() as site:
        goals = site.goals(episodes)
        sealed = measure(site, goals, "sealed", os.environ["PRIVIS"], options)
        plain = measure(site, goals, "unredacted", str(baseline), options) if baseline else []

    print(f"Planner: {options.model or 'scripted solvers'}. Seeds {seeds[0]} to {seeds[-1]}.\n")
    print(f"{table(sealed, plain)}\n\n{total('Sealed', sealed)}")
    if plain:
        print(f"{total('Unredacted', plain)}\nPrivacy costs {success(plain) - success(sealed):.1f} points.")
    if problems := shortfalls(sealed, plain):
        sys.exit("\n".join(problems))
    return None


if __name__ == "__main__":
    main()
