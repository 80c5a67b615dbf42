"""The leader now and then loses a territory. Owns `revolution`."""

from hegemon.chance import Chance
from hegemon.draft import Draft
from hegemon.rules import characters
from hegemon.state import State

STEP_PER_CENT = 5


def per_cent(game: State) -> int | None:
    """The chance at the next begin."""
    return STEP_PER_CENT * (game.turns_since_revolution + 1) if game.options.revolution else None


def roll(draft: Draft, seat: int) -> None:
    if (odds := per_cent(draft)) is None:
        return
    # A seat begins once a round, so no two rolls of a game share a number.
    chance = Chance(draft.seed, "revolution", draft.round * draft.seats + seat)
    if chance.below(100) >= odds:
        draft.turns_since_revolution += 1
        return
    draft.turns_since_revolution = 0
    sizes = {player.seat: draft.owners.count(player.seat) for player in draft.living}
    most = max(sizes.values())
    if most == 1:
        return
    victim = chance.choice([leader for leader, size in sizes.items() if size == most])
    heir = chance.choice([other for other in sizes if other != victim])
    place = chance.choice(draft.held_by(victim))
    draft.set_owner(place, heir)
    draft.record(
        "revolution",
        {
            "territory": draft.id_of(place),
            "armies": draft.armies[place],
            "victim": victim,
            "owner": heir,
        },
    )
    characters.kill(draft, lambda figure: figure.place == place)
