"""Nobody was wronged in a run: by who got a seat, by a deletion, or by being counted absent."""

from itertools import pairwise

from hegemon import commands, free_at
from hegemon.time_control.durations import durations
from tests.chaos.replay import seat_of


def check(world, histories):
    for versions in histories.values():
        _check_lobby(world.ledger, versions)
        _check_absences(world.ledger, versions)
    for name in world.leavers.keys() - world.players.keys():
        _check_deleted(world, name, [versions[-1].game for versions in histories.values()])


def _check_lobby(ledger, versions):
    kicked = set()
    for before, after in pairwise(versions):
        place = f"game {after.game.id}, version {after.game.version}"
        command = after.errand and after.errand.command
        seated = {player.name for player in after.game.players if player.account}
        if isinstance(command, commands.Kick):
            kicked.add(before.game.player(command.seat).name)
        ledger.require(not kicked & seated, "lobby", f"{place} seats one of {kicked}, kicked")
        # A join's function also commits any deadline that it finds passed.
        if any(event.type == "joined" for event in after.entry.events):
            barred = after.barred & seated
            ledger.require(not barred, "lobby", f"{place} fills a seat beside {barred}")
        if isinstance(command, commands.Forfeit) and "started" in after.errand.body:
            as_meant = after.errand.body["started"] == before.game.started
            ledger.require(as_meant, "lobby", f"{place} is another forfeit than was meant")


def _check_deleted(world, name, games):
    for game in games:
        seat = seat_of(game, name)
        is_out = game.over or not seat or not game.player(seat).contending
        world.ledger.require(is_out, "accounts", f"{name} is deleted, and plays in {game.id}")
    partition = f"account#{world.leavers[name]}"
    left = [item for item in world.stack.items("SiteTable") if item["pk"]["S"] == partition]
    world.ledger.require(not left, "accounts", f"{name} is deleted, and has {left}")


def _check_absences(ledger, versions):
    for number, (before, after) in enumerate(pairwise(versions), 1):
        for event in after.entry.events:
            seat = event.facts.get("seat")
            is_booted = event.type == "forfeited" and event.facts["reason"] == "boot_after"
            if is_booted or (event.type == "turn_missed" and _is_marked(before, after, seat)):
                ledger.tally["absences"] += 1
                free = _seconds_free(versions[:number], seat, ledger.outages)
                fair = free >= durations(before.game).fair_chance
                complaint = f"game {after.game.id}, version {after.game.version}: seat {seat}"
                ledger.require(fair, "absent", f"{complaint} had only {free} s to play")


def _is_marked(before, after, seat):
    return after.game.player(seat).absences > before.game.player(seat).absences


def _seconds_free(versions, seat, outages):
    """For how long before the last version's deadline this seat could have moved."""
    last = versions[-1].game
    turn = [each for each in versions if each.game.round_at == last.round_at and each.game.deadline]
    changes = [last.round_at, *(each.entry.at for each in turn[1:]), last.deadline]
    free = 0
    for version, (since, end) in zip(turn, pairwise(changes), strict=True):
        start = max(since, free_at(version.game, seat) or end)
        lost = sum(max(0, min(end, back) - max(start, down)) for down, back in outages)
        free += max(0, end - start - lost)
    return free
