"""What an organiser does: set a tournament up, start it, and step in."""

from collections.abc import Sequence
from typing import NamedTuple

from hegemon import Entrant, Malformed, Options, RefusalCode, Status, new_game
from hegemon.options import in_use
from hegemon.refusals import quoted
from hegemon.zones import DAY
from hegemon_service.common import bus, gates, idempotency, players
from hegemon_service.common.callers import Caller, require_member
from hegemon_service.common.problems import Code, Problem
from hegemon_service.common.rate_limits import Limit
from hegemon_service.competition.tournaments import leaving, stages, tables
from hegemon_service.competition.tournaments.changing import (
    change,
    known_to,
    require_not_over,
    require_waiting,
    woken,
)
from hegemon_service.competition.tournaments.stages import Step
from hegemon_service.platform import clock
from hegemon_service.platform.ids import new_id
from hegemon_service.stores import (
    ConditionFailed,
    Write,
    accounts,
    audit,
    games,
    passes,
    tournaments,
)
from hegemon_service.stores.accounts import Account
from hegemon_service.stores.spelling import spelling
from hegemon_service.stores.tournaments import Format, Result, Round, Tournament

ROUND_LIMIT = 20
BOOT_AFTER = 2
MOST_IN_A_ROUND_ROBIN = 20

_LATEST_START = 90 * DAY
_LONGEST_WAIT = 30 * DAY


class Setup(NamedTuple):
    name: str
    format: Format
    size: int
    seats: int
    map_id: str
    options: Options
    starts_at: int | None
    private: bool


def create(caller: Caller, organiser: Account, setup: Setup) -> Tournament:
    require_member(organiser, "organise a tournament")
    now = clock.now()
    tournament_id = f"{now:08x}{new_id(6)}"  # so that lists run by age

    def plan() -> tuple[str, list[Write]]:
        options = _options(setup)
        _require_sound(setup, options, organiser.id, now)
        new = Tournament(
            id=tournament_id,
            name=setup.name,
            format=setup.format,
            size=setup.size,
            seats=setup.seats,
            map=setup.map_id,
            options=in_use(options),
            organiser=organiser.id,
            organiser_name=organiser.name,
            invite=new_id(16) if options.private else None,
            created_at=now,
            starts_at=setup.starts_at,
            due_at=setup.starts_at or now + _LONGEST_WAIT,
        )
        may_sit = accounts.may_sit(organiser.id).or_else(gates.account_closed())
        return new.id, Step(new, [may_sit, passes.give(organiser.id, new.origin)]).writes(None)

    try:
        return woken(idempotency.once(caller, plan, Limit.CREATE_TOURNAMENT))
    except ConditionFailed:
        # The write landed, its answer was lost, and botocore's retry found the tournament there.
        if (stored := tournaments.get(tournament_id)) is None or stored.organiser != organiser.id:
            raise
        return stored


def _options(setup: Setup) -> Options:
    """Without a round limit and a boot, one game could hold a tournament up for ever."""
    given = setup.options
    return given.model_copy(
        update={
            "round_limit": given.round_limit or ROUND_LIMIT,
            "boot_after": given.boot_after or BOOT_AFTER,
            "private": given.private or setup.private,
        }
    )


def _require_sound(setup: Setup, options: Options, organiser_id: str, now: int) -> None:
    is_league = setup.format == "round_robin"
    faults = {
        "A round robin is played in duels, so seats must be 2.": is_league and setup.seats != 2,
        f"The size of a round robin is at most {MOST_IN_A_ROUND_ROBIN}.": is_league
        and setup.size > MOST_IN_A_ROUND_ROBIN,
        f"starts_at must be in the next {_LATEST_START // DAY} days.": setup.starts_at is not None
        and not now < setup.starts_at <= now + _LATEST_START,
    }
    if found := [fault for fault, is_so in faults.items() if is_so]:
        raise Malformed(RefusalCode.INVALID_VALUE, " ".join(found))
    if options.anonymous:
        detail = "A tournament cannot be anonymous, since its pairings say who plays whom."
        raise Malformed(RefusalCode.OPTIONS_CLASH, detail)
    if options.team_size > 1:
        detail = "A tournament has no teams: each enters alone, and a table may be short."
        raise Malformed(RefusalCode.OPTIONS_CLASH, detail)
    board = gates.playable_board(setup.map_id, organiser_id)
    for seats in range(2, setup.seats + 1):  # the engine refuses what any of its tables would be
        anyone = Entrant("", "", 0)
        new_game(
            id="",
            board=board,
            seats=seats,
            options=options,
            seed=bytes(32),
            creator=anyone,
            now=now,
        )


def start(caller: Caller, tournament_id: str) -> Tournament:
    def decide(tournament: Tournament, now: int) -> Step:
        _require_organiser(tournament, caller)
        require_waiting(tournament)
        if step := stages.start(tournament, now):
            return step
        raise Problem(Code.TOO_FEW_ENTRANTS, "A tournament needs two entrants who can play.")

    return change(caller, tournament_id, decide)


def cancel(caller: Caller, account: Account, tournament_id: str) -> Tournament:
    """Its games go on, or an organiser could escape a loss. An operator can cancel too."""

    def decide(tournament: Tournament, now: int) -> Step:
        record = []
        if account.operator and account.id != tournament.organiser:
            record = [audit.record(account.name, "cancel-tournament", tournament=tournament.id)]
        else:
            _require_organiser(tournament, caller)
        require_not_over(tournament)
        step = stages.cancel(tournament, now)
        return step._replace(also=[*step.also, *record])

    return change(caller, tournament_id, decide)


def remove(caller: Caller, tournament_id: str, name: str, started: bool | None) -> Tournament:
    def decide(tournament: Tournament, now: int) -> Step:
        _require_organiser(tournament, caller)
        require_not_over(tournament)
        if started is False:
            require_waiting(tournament)
        seed = _still_in(tournament, name)
        account_id = tournament.entries[seed].account
        if account_id == caller.account_id:
            raise Problem(Code.OWN_GAME, "To leave your own tournament, withdraw.")
        if tournament.status == "waiting":
            person = players.person_behind(account_id, tournament.entries[seed].bot_owner)
            tournament = tournament._replace(removed=[*tournament.removed, person])
        else:
            present = _present_round(tournament)
            for place, table in enumerate(present.tables):
                if seed in table.players and place not in present.results:
                    _require_not_own(tournament, table.players)
        step = leaving.without(tournament, seed, "removed", now)
        return step._replace(
            also=[*step.also, *stages.tell(tournament, [account_id], "removed", now)]
        )

    return change(caller, tournament_id, decide)


def settle(caller: Caller, tournament_id: str, game_id: str, winner: str | None) -> Tournament:
    """The game ends unrated in the transaction that gives its table the result."""
    tournament = known_to(caller.account_id, tournament_id)
    _require_organiser(tournament, caller)
    require_not_over(tournament)
    present = _present_round(tournament) if tournament.round else None
    place = present.table_of(game_id) if present else None
    stored = None if place is None else games.load(game_id)
    if present is None or place is None or stored is None:
        raise Problem(Code.NOT_FOUND, "The present round has no game with that id.")
    _require_not_own(tournament, present.tables[place].players)
    if winner is None and tournament.format == "knockout":
        raise Malformed(RefusalCode.INVALID_VALUE, "In a knockout, settling takes a winner.")
    playing = list(tables.still_counted(tournament, stored.game).values())
    scorers = [_still_in(tournament, winner)] if winner else playing
    if stored.game.status is not Status.FINISHED and not set(scorers) <= set(playing):
        raise Malformed(RefusalCode.INVALID_VALUE, "The winner must still be in that game.")
    result = Result("settled", scorers, tables.no_shows_in(tournament, stored.game))
    if present.results.get(place) != result:  # a repeat changes nothing
        bus.umpire().call_off(game_id, [tournaments.close_table(tournament, place, result)])
    return tournament


def _present_round(tournament: Tournament) -> Round:
    if (present := tournaments.present_round(tournament)) is None:
        raise Problem(Code.CONTENDED, "A round is just beginning. Try again.", retry_after=1)
    return present


def _still_in(tournament: Tournament, name: str) -> int:
    for seed, entry in enumerate(tournament.entries):
        if spelling(entry.name) == spelling(name) and not entry.out:
            return seed
    raise Problem(Code.NOT_AN_ENTRANT, f"Nobody called {quoted(name)} is in this tournament.")


def _require_organiser(tournament: Tournament, caller: Caller) -> None:
    if caller.account_id != tournament.organiser:
        raise Problem(Code.ORGANISER_ONLY, "Only the tournament's organiser can do that.")


def _require_not_own(tournament: Tournament, players: Sequence[int]) -> None:
    if tournament.seed_of(tournament.organiser) in players:
        raise Problem(Code.OWN_GAME, "An organiser cannot decide a game that they play in.")
    if any(tournament.entries[seed].bot_owner == tournament.organiser_name for seed in players):
        raise Problem(Code.OWN_GAME, "An organiser cannot decide a game that their bot plays in.")
