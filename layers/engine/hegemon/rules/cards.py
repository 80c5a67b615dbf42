"""The deck, the hands and what a set is worth. Owns `cards`.

Card n pictures territory n, and the wild cards come after those. The order of the deck is never
stored: it is the seed's shuffle of all cards, less those that are somewhere else.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from hegemon.chance import Chance
from hegemon.draft import Draft
from hegemon.state import State

Suit = Literal["green", "red", "blue", "infantry", "cavalry", "artillery", "wild"]

DECK = 0
UNDER_DECK = -1
"""Where traded cards wait until those above them run out."""


class Style(NamedTuple):
    suits: tuple[Suit, Suit, Suit]
    wilds: int
    arrives: Literal["begin", "end"]
    bonus_on_each: bool
    forced_from: int
    """The hand from which an elimination forces a trade."""


class Variant(NamedTuple):
    style: Style
    worth: Literal["count", "suit", "chance"]
    ladder: tuple[int, ...] = ()
    """The values of the first sets; each later one is worth `step` more than the last."""
    step: int = 0


_COLOUR = Style(("green", "red", "blue"), 0, "begin", bonus_on_each=True, forced_from=5)
_CLASSIC = Style(("infantry", "cavalry", "artillery"), 2, "end", bonus_on_each=False, forced_from=6)
_VARIANTS = {
    "type1": Variant(_COLOUR, "count", (3, 5, 7, 9, 12, 15, 20, 25), step=5),
    "type2": Variant(_COLOUR, "count", (2, 4, 6), step=2),
    "type3": Variant(_COLOUR, "suit"),
    "type4": Variant(_COLOUR, "chance"),
    "fixed": Variant(_CLASSIC, "suit"),
    "progressive": Variant(_CLASSIC, "count", (4, 6, 8, 10, 12, 15, 20, 25), step=5),
}
_THREE_OF_A_SUIT = (4, 6, 8)
_ONE_OF_EACH = 10
_BY_CHANCE = range(3, 11)


def in_play(game: State) -> bool:
    return game.options.cards != "none"


def style(game: State) -> Style:
    return _variant(game).style


def fresh_deck(game: State) -> tuple[int, ...]:
    return (DECK,) * (len(game.board.territories) + style(game).wilds) if in_play(game) else ()


def pile(game: State, holder: int) -> list[int]:
    """The cards of a seat's hand, of DECK or of UNDER_DECK, lowest first."""
    return [card for card, where in enumerate(game.cards) if where == holder]


def is_wild(game: State, card: int) -> bool:
    return card >= len(game.board.territories)


def suit_of(game: State, card: int) -> Suit:
    return "wild" if is_wild(game, card) else style(game).suits[card % 3]


def deck_order(game: State) -> list[int]:
    """The cards in the order in which they would be drawn."""
    return _shuffled(game, DECK, game.shuffles) + _shuffled(game, UNDER_DECK, game.shuffles + 1)


def move(draft: Draft, cards: Sequence[int], holder: int) -> None:
    places = list(draft.cards)
    for card in cards:
        places[card] = holder
    draft.cards = tuple(places)


def earn(draft: Draft, seat: int) -> None:
    if in_play(draft) and not draft.player(seat).card_earned:
        draft.change(seat, card_earned=True)


def deliver(draft: Draft, seat: int, moment: Literal["begin", "end"]) -> None:
    """Give a player the card that they earned, if this is when it arrives."""
    if not draft.player(seat).card_earned or style(draft).arrives != moment:
        return
    draft.change(seat, card_earned=False)
    if DECK not in draft.cards:
        if UNDER_DECK not in draft.cards:
            return
        move(draft, pile(draft, UNDER_DECK), DECK)
        draft.shuffles += 1
    card = _shuffled(draft, DECK, draft.shuffles)[0]
    move(draft, [card], seat)
    draft.record("card_drawn", {"seat": seat, "card": card})


def is_set(game: State, cards: Sequence[int]) -> bool:
    suits = [card % 3 for card in cards if not is_wild(game, card)]
    return len(set(suits)) in (1, len(suits))


def next_value(game: State, after: int = 0) -> int | None:
    """What any set would be worth `after` so many more, where that goes by the count traded."""
    variant = _variant(game)
    if variant.worth != "count":
        return None
    count = game.trades + after
    rung = min(count, len(variant.ladder) - 1)
    return variant.ladder[rung] + (count - rung) * variant.step


def known_value(game: State, cards: Sequence[int]) -> int | None:
    """What a set would be worth now, unless that is left to chance."""
    if _variant(game).worth != "suit":
        return next_value(game)
    suits = [card % 3 for card in cards if not is_wild(game, card)]
    return _ONE_OF_EACH if len(set(suits)) == len(suits) else _THREE_OF_A_SUIT[suits[0]]


def value(game: State, cards: Sequence[int]) -> int:
    return known_value(game, cards) or Chance(game.seed, "set", game.trades).choice(_BY_CHANCE)


def left_to_chance(game: State) -> bool:
    return _variant(game).worth == "chance"


def values_in_turn(game: State, count: int) -> list[int]:
    """The least that so many sets bring if nobody else trades. Empty where it goes by suit."""
    if _variant(game).worth == "suit":
        return []
    return [next_value(game, after) or min(_BY_CHANCE) for after in range(count)]


def sure_values(game: State, sets: Sequence[Sequence[int]]) -> list[int]:
    """The least that each of these sets brings if nobody else trades."""
    in_turn = values_in_turn(game, len(sets)) if sets else []
    return in_turn or [value(game, cards) for cards in sets]


def _variant(game: State) -> Variant:
    return _VARIANTS[game.options.cards]


def _shuffled(game: State, holder: int, shuffle: int) -> list[int]:
    order = Chance(game.seed, "deck", shuffle).shuffled(range(len(game.cards)))
    return [card for card in order if game.cards[card] == holder]
