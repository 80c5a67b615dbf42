"""How often each place in the order of moving wins, between equal computer players.

python -m benchmarks.fairness [ROW...]
"""

import json
import sys
from collections.abc import Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from hegemon import Options
from hegemon.bots.simulation import Match, wins_by_order
from hegemon.maps import builtin_board

SEED = 20_270_212
"""Never tune on it: tuning uses seeds below a million."""
MOST_ROUNDS = 300

_PLAIN = Options(turns="sequential")
_FAIR = Options(turns="sequential", fair_start=True)


class Row(NamedTuple):
    level: str
    seats: int
    map: str
    options: Options
    games: int
    within: float | None = None
    """The target: how many points a place may be off its fair share."""


ROWS = {
    "duels": Row("hard", 2, "classic", _FAIR, 2000, 3),
    "fours": Row("hard", 4, "classic", _FAIR, 1000, 3),
    "africa": Row("hard", 2, "africa", _FAIR, 400, 6),
    "europe": Row("hard", 2, "europe", _FAIR, 400, 6),
    "world": Row("hard", 2, "world", _FAIR, 400, 6),
    "easy-duels": Row("easy", 2, "classic", _FAIR, 2000),
    "easy-fours": Row("easy", 4, "classic", _FAIR, 1000),
    "easy-africa": Row("easy", 2, "africa", _FAIR, 400),
    "easy-europe": Row("easy", 2, "europe", _FAIR, 400),
    "easy-world": Row("easy", 2, "world", _FAIR, 400),
    "plain": Row("hard", 2, "classic", _PLAIN, 400),
    "daily": Row("hard", 2, "classic", Options(turns="daily", aanr=True, cards="fixed"), 200),
}


class Shares(TypedDict):
    won: int
    """The games that had a winner, of which the shares are taken."""
    per_cent: list[float]
    most_off: float
    met: bool | None


def measure(row: Row) -> Shares:
    levels = [row.level] * row.seats
    match = Match(levels, builtin_board(row.map), row.options, SEED, MOST_ROUNDS, "fixed")
    results = []
    for number in range(row.games):
        results.append(match.play(number))
        if len(results) % 100 == 0:
            print(
                f"{wins_by_order(results, row.seats)} after {len(results)} games", file=sys.stderr
            )
    return shares(wins_by_order(results, row.seats), row.within)


def shares(wins: Sequence[int], within: float | None) -> Shares:
    per_cent = [100 * each / sum(wins) for each in wins]
    most_off = max(abs(share - 100 / len(wins)) for share in per_cent)
    return {
        "won": sum(wins),
        "per_cent": [round(share, 1) for share in per_cent],
        "most_off": round(most_off, 1),
        "met": None if within is None else most_off <= within,
    }


def main(names: Sequence[str]) -> int | str:
    if unknown := set(names) - set(ROWS):
        return f"No row is called {min(unknown)!r}. There are {', '.join(ROWS)}."
    missed = False
    for name in names or ROWS:
        found = measure(ROWS[name])
        print(json.dumps({"row": name, **found}), flush=True)
        missed |= found["met"] is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
