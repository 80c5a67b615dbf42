"""Random orders that are accepted, many of which will have become impossible by their turn."""

from collections import Counter

from hegemon import teams
from hegemon.commands import MoveOrder, Orders, Recruit, Trade
from hegemon.orders import limits
from hegemon.rules import cards, characters, trading


def fewest_trades(game, seat):
    return _trades(game, seat)[: trading.sets_owed(game, seat)]


def _trades(game, seat):
    trades, effect = [], next(iter(trading.effect_choices(game)), None)
    for three in trading.sets_held(game, seat):
        if all(set(three).isdisjoint(trade.cards) for trade in trades):
            trades.append(Trade(three, None, effect))
    return trades


def random_orders(rng, game, seat):
    name, held, friendly = game.id_of, game.held_by(seat), teams.friendly_places(game, seat)
    trades = _trades(game, seat) if rng.random() < 0.5 else fewest_trades(game, seat)
    pool = game.player(seat).to_deploy + sum(cards.sure_values(game, [t.cards for t in trades]))
    strongholds = rng.choices(friendly, k=2)
    placed = pool if rng.random() < 0.8 else rng.randint(0, pool)
    placements = Counter({name(strongholds[0]): placed // 2})
    placements[name(strongholds[1])] += placed - placed // 2

    def order(source, target):
        escort = [kind for kind in characters.own_at(game, seat, source) if rng.random() < 0.5]
        most = rng.randint(1, 400) if game.armies[source] > 400 else None
        return MoveOrder(name(source), name(target), rng.choice([most, most, 1, 3]), escort)

    def near(source):
        flying = source in held and characters.flies(game, source)
        reach = range(len(game.owners)) if flying else game.board.territories[source].borders
        return [place for place in reach if place != source]

    land, attacks, fortifies = list(held), [], []
    for _ in range(rng.randrange(12)):
        source = rng.choice([land[-1], rng.choice(land), max(held, key=game.armies.__getitem__)])
        if enemies := [place for place in near(source) if place not in friendly]:
            land.append(rng.choice(enemies))
            attacks.append(order(source, land[-1]))
    for source in rng.choices(land, k=min(3, limits.most_fortifies(game))):
        if friends := [place for place in near(source) if place in land or place in friendly]:
            fortifies.append(order(source, rng.choice(friends)))
    kinds = [kind for kind in characters.recruitable(game, seat) if rng.random() < 0.3]
    recruits = [Recruit(kind, name(rng.choice(land))) for kind in kinds]
    return Orders(trades, dict(placements), attacks, fortifies, recruits)
