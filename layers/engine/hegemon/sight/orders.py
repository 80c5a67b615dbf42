"""A player's own orders, and the terms on which they are written. Nobody else is shown either."""

from hegemon.orders import limits
from hegemon.plans import March, Plan
from hegemon.rules import cards, characters, fortification, trading
from hegemon.sight.shapes import MoveOrderView, OrderingView, OrdersView
from hegemon.state import State


def ordering_view(game: State, seat: int) -> OrderingView:
    most_sets = game.cards.count(seat) // trading.SET_SIZE
    return {
        "fewest_trades": trading.sets_owed(game, seat),
        "set_values": cards.values_in_turn(game, most_sets) if most_sets else [],
        "most_attacks": limits.most_attacks(game),
        "most_fortifies": limits.most_fortifies(game),
        "airlift": fortification.has_airlift(game),
        "recruits": characters.recruitable(game, seat),
        "recruit_cost": characters.COST,
    }


def orders_view(game: State, plan: Plan) -> OrdersView:
    return {
        "trades": [
            {
                "cards": list(three),
                "bonus_territory": None if place is None else game.id_of(place),
                "effect": effect,
            }
            for three, place, effect in plan.trades
        ],
        "placements": {game.id_of(place): armies for place, armies in plan.placements},
        "attacks": [_move(game, march) for march in plan.attacks],
        "fortifies": [_move(game, march) for march in plan.fortifies],
        "recruits": [{"kind": kind, "territory": game.id_of(at)} for kind, at in plan.recruits],
    }


def _move(game: State, march: March) -> MoveOrderView:
    return {
        "from": game.id_of(march.source),
        "to": game.id_of(march.target),
        "armies": "all" if march.armies is None else march.armies,
        "characters": list(march.characters),
    }
