"""`expert`, its advice and its chances. The engine refuses any illegal command."""

from itertools import islice, pairwise
from random import Random

import pytest

from hegemon import Phase, apply, view
from hegemon.bots import next_command
from hegemon.bots.expert import advice, chances, plans, reasons
from hegemon.bots.expert.battles import battle
from hegemon.bots.expert.terrain import Terrain
from hegemon.bots.position import Position
from hegemon.commands import Attack, Deploy, EndTurn, Trade
from hegemon.dice import Terms
from hegemon.maps import BUILTIN_MAPS, builtin_board
from hegemon.odds import battle_odds
from tests.bots.matches import changed, first_position, match
from tests.bots.test_bounded_turns import ring
from tests.bots.test_players import choice, mid_turn, one_way_ring
from tests.engine.playout import random_options
from tests.engine.table import RING

AUSTRALIA = {"indonesia": (1, 9), "western-australia": (1, 1), "eastern-australia": (1, 1)}


def advised(game, seat=1):
    return advice(view(game, seat, game.moved_at), game.board)


def classic(lands, seats=2, options=None, **player):
    """Seat 1's turn. What is not named has 2 armies, and goes to seats 1 and 2 in turn."""
    series = match(",".join(["expert"] * seats), "classic", **options or {})
    rest = {land.id: (1 + n % 2, 2) for n, land in enumerate(series.board.territories)}
    return mid_turn(series, rest | lands, **player)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 30))]
)
def test_any_options_are_played_legally(seed):
    rng = Random(seed)
    seats = rng.randint(2, 6)
    board = rng.choice([RING, one_way_ring(12), "africa"])
    series = match(",".join(["expert"] * seats), board, seed)
    series = series._replace(options=random_options(rng, seats))
    *_, (game, _, _) = islice(series.steps(0), 120)
    assert game.over or game.round > 1


@pytest.mark.parametrize("turns", ["sequential", "simultaneous"])
def test_advice_is_the_move_of_expert_with_a_line_of_reason(turns):
    series = match("expert,hard", RING, turns=turns, masa=True, cards="fixed")
    steps, actions = list(islice(series.steps(0), 80)), set()
    for (game, _, _), (_, _, seat) in pairwise(steps):
        if seat:
            command, reason = advised(game, seat)
            shown = view(game, seat, game.moved_at)
            assert command == next_command("expert", shown, game.board, Random())
            assert reason.endswith(".")
            assert "\n" not in reason
            actions.add(command.action)
    assert actions >= {"allocate", "orders" if turns == "simultaneous" else "occupy"}


def test_it_completes_a_continent_and_says_so():
    game = classic(AUSTRALIA | {"new-guinea": (2, 2)}, phase=Phase.DEPLOY, to_deploy=3)
    assert "completes Australia for 2 a turn" in advised(game).reason


def test_two_broken_bonuses_are_named_together():
    board = builtin_board("classic")
    held = [each for each in board.continents if each.name in ("South America", "Africa")]
    game = classic({board.territories[at].id: (2, 1) for each in held for at in each.territories})
    position = Position(view(game, 1, game.moved_at), board)
    [gain] = reasons._continents(position, position.places(["brazil", "north-africa"]))
    assert gain == "breaks the bonuses of South America and Africa"


def hunt(**options):
    """Seat 3 has four cards and one territory, beside the army of seat 1."""
    lands = {"ural": (1, 30), "china": (3, 4), "peru": (2, 30), "egypt": (4, 60)}
    game = classic(lands, 4, phase=Phase.ATTACK, **options)
    return changed(game, cards=(3,) * 4 + (0,) * 40) if game.cards else game


def test_it_takes_a_hand_by_an_elimination():
    assert "eliminates expert for a hand of 4" in advised(hunt(options={"cards": "fixed"})).reason


def test_in_paranoia_it_eliminates_only_its_target():
    options = {"paranoia": "secret"}
    assert advised(hunt(options=options, target=3)).command.target == "china"
    spared = advised(hunt(options=options, target=2)).command
    assert getattr(spared, "target", None) != "china"


def test_it_gives_no_odds_against_an_army_in_the_fog():
    lands = {"indonesia": (1, 14), "siam": (1, 5), "eastern-australia": (2, 90)}
    lands |= {"new-guinea": (2, 1), "western-australia": (2, 1)}
    reason = advised(classic(lands, options={"fog": True}, phase=Phase.ATTACK)).reason
    assert "Eastern Australia" in reason
    assert "(if the fog hides no large army)" in reason
    assert "%" not in reason


def test_armies_that_a_full_territory_cannot_take_go_elsewhere_at_once():
    rng = Random(186)
    seats = rng.choice([2, 3])
    lands = {
        f"t{n}": (1, rng.choice([99_999, 99_999, 1, 50, 99_990]))
        if rng.random() < 0.5
        else (rng.randint(2, seats), rng.choice([1, 5, 50, 30_000, 99_999]))
        for n in range(12)
    }
    series = match(",".join(["expert"] * seats), RING)
    game = mid_turn(series, lands, phase=Phase.DEPLOY, to_deploy=99_999)
    assert sum(advised(game).command.placements.values()) == 99_999


def test_it_reinforces_a_teammate_who_is_about_to_fall():
    """Its own land is walled off from the enemies by its teammate's."""
    lands = {f"t{n}": ((2, 1), (1, 3), (1, 3), (2, 1))[n] for n in range(4)}
    lands |= {f"t{n}": (3 + n % 2, 6) for n in range(4, 12)}
    series = match("expert,hard,hard,hard", RING, team_size=2)
    game = mid_turn(series, lands, phase=Phase.DEPLOY, to_deploy=8)
    assert set(advised(game).command.placements) <= {"t0", "t3"}


def test_it_watches_every_gate_of_a_built_in_map_and_few_of_a_map_that_is_all_gates():
    for name in BUILTIN_MAPS:
        terrain = Terrain(builtin_board(name))
        assert terrain.watched == terrain.gates
    terrain = Terrain(ring(25, 5))
    assert sum(map(len, terrain.watched)) == 80 < sum(map(len, terrain.gates))


def test_it_keeps_a_poor_set_and_trades_a_good_one():
    """No conquest is within reach that the poor set would pay for."""
    lands = {f"t{n}": (1 + n // 4, 20) for n in range(12)}
    series = match("expert,hard,hard", RING, cards="fixed")
    game = mid_turn(series, lands, phase=Phase.DEPLOY, to_deploy=3)
    for hand, kind in (((6, 9, 12), Deploy), ((0, 1, 2), Trade)):
        dealt = changed(game, cards=tuple(int(card in hand) for card in range(14)))
        assert isinstance(advised(dealt).command, kind)


def test_it_brings_an_idle_army_up_and_then_stops():
    mine = {"t1": (1, 1), "t2": (1, 30), "t3": (1, 1), "t4": (1, 1), "t5": (1, 1)}
    rest = {land.id: (2, 3) for land in RING.territories}
    game = mid_turn(match(board=RING, unlimited_fortify=True), rest | mine, phase=Phase.FORTIFY)
    while (command := choice("expert", game)) != EndTurn():
        game, _ = apply(game, 1, command, game.moved_at)
        assert game.version < 20
    assert game.armies[1] + game.armies[5] > 25


def test_it_ends_a_stand_off_once_the_game_is_overdue():
    lands = {f"t{n}": (1 + n // 4, 60) for n in range(12)}
    game = mid_turn(match("expert,hard,hard", RING, fortress=True), lands, phase=Phase.ATTACK)
    assert not isinstance(choice("expert", game), Attack)
    assert isinstance(choice("expert", changed(game, round=400)), Attack)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"fortress": True, "characters": ["hero", "captain", "flag"]},
        {"fog": True, "fair_start": True, "cards": "fixed"},
        {"turns": "simultaneous", "cards": "progressive"},
    ],
)
@pytest.mark.parametrize("levels", ["expert,expert", "expert,expert,expert"])
def test_games_among_experts_end(levels, options):
    assert match(levels, RING, most_rounds=1000, **options).play(0).finished


@pytest.mark.slow
@pytest.mark.parametrize("turns", ["sequential", "simultaneous"])
@pytest.mark.parametrize(("reach", "bonus"), [(25, 5), (1, 99_999)])
def test_no_move_judges_more_than_a_fixed_number_of_situations(monkeypatch, reach, bonus, turns):
    judged, scores = [0], plans.scores

    def counted(*arguments):
        judged[-1] += 1
        return scores(*arguments)

    monkeypatch.setattr(plans, "scores", counted)
    series = match("expert," * 4 + "expert", ring(reach, bonus), turns=turns, airlift=True)
    moves = (step for step in series.steps(0) if step.mover)
    for _ in islice(moves, 12 if turns == "sequential" else 1):
        judged.append(0)
    assert 10 < max(judged) < 3000


@pytest.mark.slow
def test_it_beats_three_hard():
    """A rough guard. The league has the real figures."""
    series = match("expert,hard,hard,hard", turns="sequential", cards="fixed")
    assert sum(0 in series.play(number).winners.values() for number in range(5)) >= 3


@pytest.mark.parametrize(("attackers", "defenders"), [(12, 6), (20, 20), (40, 40), (90, 110)])
def test_a_battle_is_foreseen_about_as_the_exact_odds_have_it(attackers, defenders):
    exact = battle_odds(attackers, defenders, Terms(), reserve=3)
    win, survivors, remnant, _ = battle(Terms(), attackers, defenders)
    assert win == pytest.approx(exact.win, abs=0.05)
    left = win * survivors + (1 - win) * remnant
    assert left == pytest.approx(attackers - exact.attacker_losses, abs=1)


def spectated(game):
    return chances(view(game, None, game.moved_at), game.board)


def test_chances_add_up_and_favour_the_stronger():
    game = first_position(match("hard,hard,hard"))
    armies = tuple(9 if owner == 2 else 3 for owner in game.owners)
    found = spectated(changed(game, armies=armies))
    assert sum(found.values()) == pytest.approx(1)
    assert found[2] > 0.6


def test_teammates_share_their_chance():
    found = spectated(first_position(match("hard,hard,hard,hard", team_size=2)))
    assert found[1] == found[2] == pytest.approx(1 - found[3])


def test_the_fallen_have_no_chance_and_the_winner_has_all():
    games = [step.game for step in match("easy,easy,easy", RING).steps(0) if step.game.started]
    two_left = next(game for game in games if len(game.living) == 2)
    assert sorted(spectated(two_left).values())[0] == 0
    assert spectated(games[-1])[games[-1].winners[0]] == 1
