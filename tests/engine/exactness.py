"""A view offers exactly what is accepted. This finds out what is accepted by trying everything."""

from itertools import combinations

import hegemon
from hegemon import Refusal, commands
from hegemon.options import KINDS
from hegemon.rules.trading import sets_held
from tests.engine.random_orders import fewest_trades
from tests.engine.table import entrant

# A refusal with one of these codes does not depend on the command's fields.
_SHUT = {
    "game_over",
    "deadline_passed",
    "player_out",
    "not_started",
    "still_allocating",
    "not_allocating",
    "not_your_turn",
    "turn_done",
    "turn_delay",
    "game_locked",
    "wrong_phase",
}
_PLAIN = ("Begin", "EndAttack", "EndTurn", "Enter", "Leave", "Forfeit")


def attempts(game, seat):
    """Each action's commands, wide enough to hold a legal one if there is any."""
    names = list(game.board.index)
    seats = range(1, game.seats + 1)
    player = game.player(seat)
    hand = [card for card, holder in enumerate(game.cards) if holder == seat]
    figures = [(kind, names[place]) for kind, owner, place in game.characters if owner == seat]
    effect = "destruction" if game.options.card_effect == "confusion" else None
    # One foreign territory stands for them all as a source.
    own = [names[place] for place in game.held_by(seat)]
    sources = own + [name for name in names if name not in own][-1:]
    yield from ([getattr(commands, name)()] for name in _PLAIN)
    yield [commands.Join(entrant(1))] if game.seat_of(entrant(1).account) else []
    yield [commands.AddBot("easy")]
    yield (commands.Kick(other) for other in seats)
    yield [commands.Vote("draw"), *(commands.Vote("boot", other) for other in seats)]
    yield (commands.Allocate({name: player.to_deploy or 1}) for name in names)
    yield (commands.Trade(three, None, effect) for three in combinations(hand, 3))
    yield (commands.Deploy({name: 1}) for name in names)
    yield (commands.Attack(source, target) for source in sources for target in names)
    spare = game.armies[player.occupy_from] if game.started else 0
    yield (commands.Occupy(count) for count in {0, 1, 2, max(0, spare - 1), spare})
    yield (commands.Fortify(source, target, 1) for source in sources for target in names)
    yield (commands.Fortify(at, target, 0, [kind]) for kind, at in figures for target in names)
    yield (commands.Recruit(kind, name) for kind in KINDS for name in sources)
    owed = fewest_trades(game, seat)
    funds = owed or [commands.Trade(three, None, effect) for three in sets_held(game, seat)][:1]
    yield (commands.Orders(funds, {name: 1}) for name in names)
    for source in sources[-2:]:
        moves = [[commands.MoveOrder(source, target)] for target in names]
        yield (commands.Orders(owed, attacks=move) for move in moves)
        yield (commands.Orders(owed, fortifies=move) for move in moves)


def answers(game, seat, now, stand_in=False):
    """Each attempt, with its refusal or None."""
    for batch in attempts(game, seat):
        for command in batch:
            try:
                hegemon.apply(game, seat, command, now, stand_in=stand_in)
            except Refusal as refusal:
                yield command, refusal
                if refusal.code in _SHUT:
                    break
            else:
                yield command, None


def check_choices(game, seat, now):
    _check_choices(game, seat, now, stand_in=False)
    if game.player(seat).stand_in:
        _check_choices(game, seat, now, stand_in=True)


def _check_choices(game, seat, now, stand_in):
    stored = hegemon.dump_game(game)
    tried = list(answers(game, seat, now, stand_in))
    assert hegemon.dump_game(game) == stored
    accepted = [command for command, refusal in tried if not refusal]

    def forms(action, *fields):
        found = [command for command in accepted if command.action in action.split()]
        return {tuple(getattr(command, field) for field in fields) for command in found}

    you = hegemon.view(game, seat, now, stand_in=stand_in)["you"]
    assert sorted(you["actions"]) == sorted({command.action for command in accepted})
    placed = {name for c in accepted for name in getattr(c, "placements", ())}
    if "orders" in you["actions"]:  # a trade may yet make room on a full territory
        placed = {name for name in placed if game.armies[game.board.index[name]] < 99_999}
    assert set(you["deploy_targets"]) == placed
    assert forms("attack", "source", "target") == {
        (source, target) for source, targets in you["attacks"].items() for target in targets
    }
    assert forms("fortify", "source", "target") == {
        (source, target)
        for source, route in you["fortifies"].items()
        for target in route["to"] or set(you["airlift_targets"]) - {source}
    }
    recruits = you["recruits"] or {"kinds": [], "territories": []}
    assert forms("recruit", "kind", "territory") == {
        (kind, name) for kind in recruits["kinds"] for name in recruits["territories"]
    }
    assert forms("vote", "seat") - {(None,)} == {(other,) for other in you["bootable"]}
    if "trade" in you["actions"]:
        assert forms("trade", "cards") == {(tuple(each["cards"]),) for each in you["sets"]}
    for command, refusal in tried if "occupy" in you["actions"] else ():
        if command.action == "occupy":
            assert (refusal is None) == (command.armies <= you["occupy"]["max"])

    can_move = any(isinstance(c, (commands.Allocate, *hegemon.TURN_COMMANDS)) for c in accepted)
    can_move |= "orders" in you["actions"] and not you["orders"]
    locked_out = any(isinstance(refusal, hegemon.GameLocked) for _, refusal in tried)
    if not stand_in:  # these two speak to the person who left
        assert (can_move or locked_out) == (hegemon.standing(game, seat, now) == "can_play")
        holdup = (hegemon.summary(game, seat, now)["next"] or {}).get("waits_for")
        assert (holdup == "you", holdup == "lock") == (can_move, locked_out)
    if game.status != "allocating" and stand_in == game.player(seat).stand_in:
        free_at = hegemon.free_at(game, seat)
        assert can_move == (free_at is not None and free_at <= now < hegemon.due_at(game))
