"""A plan in words, for a person who asks what `expert` would do."""

from collections.abc import Iterable, Iterator, Mapping

from hegemon.bots.expert.plans import Judge, Plan
from hegemon.bots.position import UNSEEN, Position
from hegemon.state import NEUTRAL

_MOST_NAMED = 3
_LONG_SHOT = 0.25


def names(position: Position, places: Iterable[int]) -> str:
    return listed([position.board.territories[place].name for place in places])


def listed(parts: list[str]) -> str:
    if len(parts) > _MOST_NAMED + 1:
        parts = [*parts[:_MOST_NAMED], f"{len(parts) - _MOST_NAMED} more"]
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else parts[0]


def placed(position: Position, placements: Mapping[int, int]) -> str:
    return listed([f"{count} on {names(position, [at])}" for at, count in placements.items()])


def purpose(judge: Judge, plan: Plan) -> str:
    """What follows "to" in a sentence."""
    if not plan.strikes:
        return "hold your ground, since no attack gains more than it costs"
    position, taken = judge.position, [strike.target for strike in plan.strikes]
    if len(taken) == 1 and plan.chance < _LONG_SHOT:
        return f"wear down the army in {names(position, taken)}"
    gains = [*_eliminations(position, plan), *_continents(position, taken)][:2]
    gains = gains or ["earns a card"] * judge.wants_card
    likely = f"about {min(95, 5 * round(20 * plan.chance))}% likely"
    if any(position.owners[place] == UNSEEN for place in taken):
        likely = "if the fog hides no large army"
    return f"take {names(position, taken)} ({likely})" + (
        f", which {listed(gains)}" if gains else ""
    )


def _eliminations(position: Position, plan: Plan) -> Iterator[str]:
    table = plan.outcome.table
    for seat in table.order:
        if seat not in plan.outcome.owners and not table.lurking[seat]:
            victim = position.view["players"][seat - 1]
            hand = f" for a hand of {victim['cards']}" if victim["cards"] else ""
            yield f"eliminates {victim['name'] or f'seat {seat}'}{hand}"


def _continents(position: Position, taken: list[int]) -> Iterator[str]:
    broken = []
    for continent in position.board.continents:
        places = continent.territories
        if continent.bonus and any(place in taken for place in places):
            holder, *others = {position.owners[place] for place in places}
            if all(place in taken or position.owners[place] == position.seat for place in places):
                yield f"completes {continent.name} for {continent.bonus} a turn"
            elif not others and holder not in (UNSEEN, NEUTRAL):
                broken.append(continent.name)
    if broken:
        yield f"breaks the {'bonuses' if broken[1:] else 'bonus'} of {listed(broken)}"


def march(position: Position, source: int, target: int, count: int) -> str:
    steps = position.steps_to_enemy
    why = "where they guard more" if steps[target] >= steps[source] else "nearer to the enemy"
    return f"Move {count} from {names(position, [source])} to {names(position, [target])}, {why}."
