"""Fuzzes `hegemon verify`: any bytes must give a verdict or a clear refusal.

    python -m tools.fuzz.fuzz_verify [libFuzzer's flags, such as -max_total_time=600]

An input that crashes it, takes 5 s or needs 512 MB ends the run and is saved in build/fuzz/.
"""

import json
import random
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import atheris

with atheris.instrument_imports(include=["hegemon.verify"]):
    from hegemon.verify import CheckFailed, verify

from hegemon import Options, end_game
from hegemon.bots.simulation import Match
from hegemon.export import export_pieces
from hegemon.luck import luck_in
from hegemon.maps import builtin_board
from hegemon.options import KINDS

WORK = Path(__file__).parents[2] / "build/fuzz"
CAPS = ["-max_total_time=120", "-timeout=5", "-rss_limit_mb=512", "-max_len=65536"]

AWKWARD_VALUES: list[Any] = [
    *(None, True, 0, -1, 1, 7, 210, 99_999, 100_000, 2**64, 10**400, 1.5, float("nan")),
    *("", "battle", "started", "equalizer", "hero", "\ud800", "\x1b[2J", "x" * 500, "0" * 64),
    *([], {}, [[]], [0] * 300, {"\ud800\n": 1}),
]


def check(data: bytes) -> None:
    try:
        verdict = str(verify(data))
    except CheckFailed as refusal:
        verdict = str(refusal)
    assert verdict.isprintable()
    assert len(verdict) < 600


def mutate(data: bytes, max_size: int, seed: int) -> bytes:
    """Changes whole values too, since few changes of a byte get past the JSON parser."""
    chance = random.Random(seed)
    try:
        document = json.loads(data)
        slots = list(slots_of(document))
    except (ValueError, RecursionError):
        slots = []
    if not slots or chance.random() < 0.2:
        return bytes(atheris.Mutate(data, max_size))
    (holder, key), (other, other_key) = chance.choice(slots), chance.choice(slots)
    kind = chance.randrange(4)
    if kind == 0:
        del holder[key]
    elif kind == 1:
        holder[key] = json.loads(json.dumps(other[other_key]))
    else:
        holder[key] = chance.choice(AWKWARD_VALUES)
    return json.dumps(document, separators=(",", ":")).encode()[:max_size]


def slots_of(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots_of(value[key])


def sample(number: int) -> bytes:
    """A short game with most kinds of event, and without the parts that the check never reads."""
    options = Options(masa=True, cards="type1", characters=KINDS, revolution=True)
    match = Match(["easy", "random"], builtin_board("africa"), options, 0, 300)
    steps = list(islice(match.steps(number), 15 + 25 * number))
    game, events = end_game(steps[-1].game, steps[-1].game.moved_at)
    log = [*(step.events for step in steps), events]
    export = json.loads(b"".join(export_pieces(game, log, game.moved_at, luck_in(game, log))))
    del export["map"], export["luck"], export["game"]["players"], export["game"]["deck"]
    return json.dumps(export).encode()


def main() -> None:
    corpus = WORK / "verify"
    corpus.mkdir(parents=True, exist_ok=True)
    for number in range(3):
        (corpus / f"sample-{number}.json").write_bytes(sample(number))
    flags = [*CAPS, f"-artifact_prefix={WORK}/verify-", *sys.argv[1:]]
    atheris.Setup([sys.argv[0], *flags, str(corpus)], check, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
