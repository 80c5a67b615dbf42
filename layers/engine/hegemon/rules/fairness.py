"""An opening that neither the deal nor the order of moving decides. Owns `fair_start`."""

from collections.abc import Sequence
from itertools import cycle

from hegemon.chance import Chance
from hegemon.draft import Draft
from hegemon.refusals import Malformed, Refusal, RefusalCode
from hegemon.rules import checks, income
from hegemon.state import NEUTRAL, Player, State

DUEL = 2
_SHORT_OF_AN_INCOME = 2
"""What moving last is worth grows with the map as income does. Fitted to duels of `hard`."""


def in_play(game: State) -> bool:
    return game.options.fair_start


def require_enough_to_deal(game: State, needed: int) -> None:
    if in_play(game) and (size := sum(map(len, _dealable(game)))) < needed:
        raise Malformed(
            RefusalCode.MAP_TOO_SMALL,
            f"With fair_start, {game.seats} seats need {needed} territories that are not a "
            f"continent by themselves, and this map has {size}.",
        )


def deal(game: State) -> tuple[int, ...]:
    """Round the table, one continent after another, so that each is split as evenly as can be."""
    chance = Chance(game.seed, "fair deal")
    pack = [place for group in chance.shuffled(_dealable(game)) for place in chance.shuffled(group)]
    hands = chance.shuffled(range(1, game.seats + 1))
    if game.seats == DUEL:
        # A third hand keeps the two apart, and takes what would not go round.
        hands.append(NEUTRAL)
        del pack[len(pack) - len(pack) % len(hands) :]
    dealt = dict(zip(pack, cycle(hands)))
    return tuple(dealt.get(place, NEUTRAL) for place in range(len(game.board.territories)))


def compensate(draft: Draft, order: Sequence[Player]) -> None:
    """The last to move banks nearly a round's income, and those between a part of that."""
    if not in_play(draft):
        return
    # The least, so that the amounts do not depend on who was dealt a spare territory.
    usual = min(income.income_of(draft, player.seat).total for player in order)
    for ahead, player in enumerate(order):
        if armies := (usual - _SHORT_OF_AN_INCOME) * ahead // (len(order) - 1):
            draft.change(player.seat, bank=player.bank + armies)
            draft.record("compensated", {"seat": player.seat, "armies": armies})


def sheltered(game: State) -> list[int]:
    """What nobody may attack: the last territory of a player whose first turn is yet to pass."""
    if not in_play(game):
        return []
    holdings = (
        game.held_by(player.seat)
        for player in game.living
        if game.round <= player.sheltered_through
    )
    return [held[0] for held in holdings if len(held) == 1]


def require_unsheltered(game: State, place: int) -> None:
    if place in sheltered(game):
        raise Refusal(
            RefusalCode.SHELTERED,
            f"{checks.name_of(game, place)} is its owner's last territory, and with fair_start "
            "nobody falls before their first turn.",
        )


def on_no_chance(draft: Draft, player: Player) -> None:
    """A round has gone by that the player had no fair chance to play in, such as a short first."""
    if in_play(draft) and player.sheltered_through == draft.round:
        draft.change(player.seat, sheltered_through=draft.round + 1)


def _dealable(game: State) -> list[tuple[int, ...]]:
    """The continents that can be split. One of a single territory stays neutral."""
    return [group.territories for group in game.board.continents if len(group.territories) > 1]
