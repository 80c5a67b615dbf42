"""Choosing a set of cards, and the effect that it has on the territories that it pictures."""

from collections.abc import Sequence

from hegemon.bots.hard.worth import Worth
from hegemon.commands import Trade
from hegemon.sight.shapes import SetView

_UNKNOWN_VALUE = 6
_TERRITORY_BONUS = 2


def trade(worth: Worth, sets: Sequence[SetView], forced: bool) -> Trade | None:
    """The set that gains most, unless even that one does harm and can be kept back."""
    position = worth.position
    choices = position.you["trade_effects"]
    gain, held, effect = max(
        (
            (_gain(worth, held, effect), held, effect)
            for held in sets
            for effect in choices or [position.view["options"]["card_effect"]]
        ),
        key=lambda offer: offer[0],
    )
    if gain <= 0 and not forced:
        return None
    owned = position.places(held["bonus_territories"])
    bonus = position.ids[min(owned, key=position.steps_to_enemy.__getitem__)] if owned else None
    return Trade(held["cards"], bonus, effect if choices else None)


def _gain(worth: Worth, held: SetView, effect: str) -> float:
    position = worth.position
    gain: float = held["value"] or _UNKNOWN_VALUE
    gain += _TERRITORY_BONUS * bool(held["bonus_territories"])
    for card in position.you["hand"]:
        if card["id"] in held["cards"] and card["territory"]:
            place = position.board.index[card["territory"]]
            armies = position.armies[place]
            change = {"destruction": 1 - armies, "reproduction": armies}.get(effect, 0)
            gain += change * (
                -worth.spite[position.owners[place]] if position.hostile[place] else 1
            )
    return gain
