"""Trading sets of cards for armies. Owns `card_effect`."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import get_args

from hegemon.commands import Trade
from hegemon.draft import Draft
from hegemon.plans import Effect, Exchange
from hegemon.refusals import Malformed, Refusal, RefusalCode
from hegemon.rules import armies, cards, checks
from hegemon.state import Phase, Player, State

SET_SIZE = 3
HAND_LIMIT = 4
TERRITORY_BONUS = 2

_CONFUSION: tuple[Effect, ...] = get_args(Effect)
_TRADING_PHASES = (Phase.DEPLOY, Phase.ORDERS)


def must_trade(game: State, player: Player) -> bool:
    return (
        (player.trade_forced or not player.deployed)
        and player.phase in _TRADING_PHASES
        and game.cards.count(player.seat) > HAND_LIMIT
    )


def may_trade(game: State, player: Player) -> bool:
    """Whether this is a moment for trading, whatever the hand holds."""
    return (player.phase in _TRADING_PHASES and not player.deployed) or must_trade(game, player)


def sets_owed(game: State, seat: int) -> int:
    """How many it takes to get a hand down to its limit."""
    return len(range(HAND_LIMIT, game.cards.count(seat), SET_SIZE))


def sets_held(game: State, seat: int) -> list[tuple[int, ...]]:
    hand = cards.pile(game, seat)
    return [three for three in combinations(hand, SET_SIZE) if cards.is_set(game, three)]


def pictured(game: State, three: Sequence[int]) -> list[int]:
    return [card for card in three if not cards.is_wild(game, card)]


def own_pictured(game: State, seat: int, three: Sequence[int]) -> list[int]:
    return [place for place in pictured(game, three) if game.owners[place] == seat]


def effect_choices(game: State) -> tuple[Effect, ...]:
    return _CONFUSION if game.options.card_effect == "confusion" and cards.in_play(game) else ()


def armies_after(game: State, places: Sequence[int]) -> dict[Effect, dict[int, int]]:
    """What each effect that a trade can have in this game would leave on these territories."""
    return {
        effect: {
            place: game.armies[place] + min(change, armies.room(game, place))
            for place, change in _effect_changes(game, effect, list(places)).items()
        }
        for effect in _CONFUSION
        if game.options.card_effect in (effect, "confusion")
    }


def take_hand(draft: Draft, victor: int, victim: int) -> None:
    """The reward for an elimination, which can force a trade at once."""
    hand = cards.pile(draft, victim)
    if not hand:
        return
    cards.move(draft, hand, victor)
    if draft.cards.count(victor) >= cards.style(draft).forced_from:
        draft.change(victor, trade_forced=True)
    draft.record(
        "hand_taken", {"seat": victor, "victim": victim, "count": len(hand), "cards": hand}
    )


def trade(draft: Draft, player: Player, command: Trade) -> None:
    exchange = exchange_of(draft, player, command)
    cash_in(draft, player.seat, exchange, cards.value(draft, exchange.cards))


def exchange_of(game: State, player: Player, command: Trade) -> Exchange:
    """The trade, once it is known to be legal."""
    three, chosen = list(command.cards), command.bonus_territory
    _require_tradable(game, player, three)
    effect = _chosen_effect(game, command.effect)
    place = None if chosen is None else checks.place_of(game, chosen)
    if place not in (None, *own_pictured(game, player.seat, three)):
        raise Refusal(
            RefusalCode.WRONG_BONUS_TERRITORY,
            "bonus_territory must be a territory of yours that one of the cards pictures.",
        )
    return Exchange(tuple(three), place, effect)


def cash_in(draft: Draft, seat: int, exchange: Exchange, value: int) -> None:
    three, effect = list(exchange.cards), exchange.effect or draft.options.card_effect
    favoured = _bonus_places(draft, seat, exchange)
    changes = Counter(armies.gain(draft, _effect_changes(draft, effect, three)))
    changes.update(armies.gain(draft, dict.fromkeys(favoured, TERRITORY_BONUS)))
    cards.move(draft, three, cards.UNDER_DECK)
    draft.trades += 1
    draft.change(seat, to_deploy=draft.player(seat).to_deploy + value)
    draft.record(
        "traded",
        {
            "seat": seat,
            "cards": three,
            "value": value,
            "effect": effect,
            "changes": draft.by_id(changes),
        },
    )


def _require_tradable(game: State, player: Player, three: list[int]) -> None:
    if len(three) != SET_SIZE or len(set(three)) != SET_SIZE:
        raise Malformed(RefusalCode.INVALID_VALUE, "cards must name 3 different cards.")
    if not cards.in_play(game):
        raise Refusal(RefusalCode.NO_CARDS, "This game is played without cards.")
    if not may_trade(game, player):
        raise Refusal(
            RefusalCode.TRADING_CLOSED,
            "Sets are traded before a turn's first deployment, "
            "or after an elimination until you hold 4 cards or fewer.",
        )
    if not set(three).issubset(cards.pile(game, player.seat)):
        raise Refusal(RefusalCode.CARD_NOT_HELD, "Not all of those cards are in your hand.")
    if not cards.is_set(game, three):
        raise Refusal(RefusalCode.NOT_A_SET, "A set is three of one suit, or one of each.")


def _chosen_effect(game: State, chosen: str | None) -> Effect | None:
    if choices := effect_choices(game):
        if chosen not in choices:
            raise Refusal(RefusalCode.WRONG_EFFECT, "Choose destruction or reproduction as effect.")
        return choices[choices.index(chosen)]
    if chosen not in (None, game.options.card_effect):
        raise Refusal(
            RefusalCode.WRONG_EFFECT, "Only with confusion does a trader choose an effect."
        )
    return None


def _effect_changes(game: State, effect: str, three: list[int]) -> dict[int, int]:
    if effect == "destruction":
        return {place: 1 - game.armies[place] for place in pictured(game, three)}
    if effect == "reproduction":
        return {place: game.armies[place] for place in pictured(game, three)}
    return {}


def _bonus_places(game: State, seat: int, exchange: Exchange) -> list[int]:
    own = own_pictured(game, seat, exchange.cards)
    first = own[:1] if exchange.bonus_place is None else [exchange.bonus_place]
    return own if cards.style(game).bonus_on_each else first
