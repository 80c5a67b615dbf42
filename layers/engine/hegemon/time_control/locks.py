"""One player at a time is inside a game. Owns `unlocked`."""

from hegemon.commands import TURN_COMMANDS, Command, Enter, Leave
from hegemon.draft import Draft
from hegemon.refusals import GameLocked, Refusal, RefusalCode
from hegemon.state import NOBODY, Player, State
from hegemon.time_control.durations import durations
from hegemon.zones import MINUTE

LONGEST_WAIT = 6 * MINUTE


def in_use(game: State) -> bool:
    return not game.options.unlocked


def takes_lock(game: State, command: Command) -> bool:
    """Whether this command, if accepted, needs the lock and takes it."""
    return in_use(game) and isinstance(command, (Enter, *TURN_COMMANDS))


def holder(game: State, now: int) -> int:
    return game.lock_seat if now <= game.lock_until else NOBODY


def lock_claim(game: State) -> tuple[int, int] | None:
    """The lock's holder, and the last second at which it keeps the others out."""
    if game.lock_seat == NOBODY:
        return None
    since = game.lock_since - game.player(game.lock_seat).lock_seconds
    return game.lock_seat, min(game.lock_until, _used_up_at(game, since) - 1)


def claim_at(game: State, now: int) -> tuple[int, int] | None:
    """The same, unless the clock has been set back under it: no lock is worth so long a wait."""
    claim = lock_claim(game)
    return claim if claim and claim[1] - now <= LONGEST_WAIT else None


def has_used_up(game: State, player: Player, now: int) -> bool:
    """Whether their lock keeps nobody out any more in this round."""
    return now >= _used_up_at(game, now - _seconds_held(game, player, now))


def _used_up_at(game: State, since: int) -> int:
    """`since` is when the player would have entered, had all their holds of the round been one."""
    used_up = since + durations(game).lock_per_round
    if game.deadline is None or game.mover != NOBODY:
        return used_up
    # Nobody can sit the round out: the others are left as long as the holder has had.
    return min(used_up, (since + game.deadline + 1) // 2)


def kept_out(game: State, seat: int) -> int:
    """For how long of this round the others' finished holds may have been in a seat's way."""
    if game.mover != NOBODY:
        return 0
    most = durations(game).lock_per_round
    return sum(min(other.lock_seconds, most) for other in game.players if other.seat != seat)


def _seconds_held(game: State, player: Player, now: int) -> int:
    """In this round, with the present hold."""
    present = min(now, game.lock_until) - game.lock_since if game.lock_seat == player.seat else 0
    return player.lock_seconds + present


def obstacle(game: State, seat: int, now: int) -> GameLocked | None:
    if game.lock_seat != seat and (claim := claim_at(game, now)) and now <= claim[1]:
        inside, until = claim
        return GameLocked(inside, max(1, until - now), by_bot=bool(game.player(inside).level))
    return None


def take(draft: Draft, seat: int) -> None:
    """Take the lock or extend it, as every turn command does."""
    if not in_use(draft):
        return
    if holder(draft, draft.now) != seat:
        release(draft, draft.lock_seat)
        draft.lock_seat, draft.lock_since = seat, draft.now
    draft.lock_until = draft.now + durations(draft).lock_idle


def release(draft: Draft, seat: int) -> None:
    """Free the lock if it is this seat's, and add the hold to their time of this round."""
    if draft.lock_seat == seat != NOBODY:
        if (held := min(draft.now, draft.lock_until) - draft.lock_since) > 0:
            draft.change(seat, lock_seconds=draft.player(seat).lock_seconds + held)
        draft.lock_seat, draft.lock_since, draft.lock_until = NOBODY, 0, 0


def enter(draft: Draft, player: Player, _: Enter) -> None:
    """The caller has seen to it that the player may move now."""
    _require_locks(draft)
    if holder(draft, draft.now) == player.seat:
        raise Refusal(
            RefusalCode.ALREADY_ENTERED, "You are inside already. Only a move extends the lock."
        )
    take(draft, player.seat)
    draft.record("entered", {"seat": player.seat})


def leave(draft: Draft, player: Player, _: Leave) -> None:
    _require_locks(draft)
    if holder(draft, draft.now) != player.seat:
        raise Refusal(RefusalCode.NOT_ENTERED, "You do not hold the lock.")
    release(draft, player.seat)
    draft.record("left", {"seat": player.seat})


def _require_locks(game: State) -> None:
    if not in_use(game):
        raise Refusal(RefusalCode.NO_LOCKS, "This game is unlocked: just make your move.")
