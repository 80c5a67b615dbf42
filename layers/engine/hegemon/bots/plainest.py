"""Getting a turn over with. It takes over when a player fails, so it shares none of their code."""

from hegemon.commands import Allocate, Begin, Command, Deploy, EndTurn, Occupy, Orders, Trade
from hegemon.sight.shapes import GameView, YouView


def wind_up(view: GameView) -> Command:
    """The plainest legal step towards the end of the viewer's turn or allocation."""
    you = view["you"]
    if you is None:
        raise ValueError("A spectator has no move.")
    actions = you["actions"]
    if "end-turn" in actions:
        return EndTurn()
    if "begin" in actions:
        return Begin()
    if "occupy" in actions:
        return Occupy(0)
    if "allocate" in actions:
        return Allocate(_even_shares(view, you))
    if "deploy" in actions:
        return Deploy(_even_shares(view, you))
    if "trade" in actions:
        return _trades(you)[0]
    if terms := you["ordering"]:
        return Orders(_trades(you)[: terms["fewest_trades"]])
    raise ValueError(f"Seat {you['seat']} has no move now.")


def _trades(you: YouView) -> list[Trade]:
    """Sets that share no card."""
    trades: list[Trade] = []
    for held in you["sets"]:
        if all(set(held["cards"]).isdisjoint(trade.cards) for trade in trades):
            trades.append(Trade(held["cards"], effect=next(iter(you["trade_effects"]), None)))
    return trades


def _even_shares(view: GameView, you: YouView) -> dict[str, int]:
    """What does not fit under the army limit is left for the next step."""
    targets = you["deploy_targets"]
    each, spare = divmod(you["to_deploy"], len(targets))
    return {
        target: min(share, view["army_limit"] - view["territories"][target]["armies"])
        for rank, target in enumerate(targets)
        if (share := each + (rank < spare))
    }
