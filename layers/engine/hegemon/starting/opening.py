"""From the last seat filled to round 1."""

from collections.abc import Mapping

from hegemon.chance import Chance
from hegemon.draft import Draft
from hegemon.events import Facts
from hegemon.rules import allocation, cards, fairness, paranoia
from hegemon.state import State, Status, Turn
from hegemon.table import seating
from hegemon.turn_modes import rounds


def start(draft: Draft, ratings: Mapping[str, int]) -> None:
    draft.players = tuple(
        player._replace(seat=seat, rating=ratings.get(player.account or "", player.rating))
        for seat, player in enumerate(seating.starting_order(draft), 1)
    )
    draft.owners = fairness.deal(draft) if fairness.in_play(draft) else _deal(draft)
    draft.cards = cards.fresh_deck(draft)
    paranoia.assign_targets(draft)
    allocation.garrison(draft)
    draft.record("started", _position(draft))
    if draft.status is not Status.ALLOCATING:
        rounds.start_play(draft)


def open_board(draft: Draft) -> None:
    for player in draft.players:
        if player.turn is not Turn.DONE:
            allocation.spread_pool(draft, player.seat)
    draft.status = Status.ACTIVE
    draft.record("board_opened", _position(draft))
    rounds.start_play(draft)


def _deal(game: State) -> tuple[int, ...]:
    chance = Chance(game.seed, "deal")
    # Dealing in a random order of seats makes it random who gets a spare territory.
    order = chance.shuffled(range(1, game.seats + 1))
    shares = (order[count % game.seats] for count in range(len(game.board.territories)))
    return tuple(chance.shuffled(shares))


def _position(game: State) -> Facts:
    holdings = zip(game.board.territories, game.owners, game.armies, strict=True)
    return {"territories": {land.id: [owner, armies] for land, owner, armies in holdings}}
