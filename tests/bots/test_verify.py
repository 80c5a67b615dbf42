import copy
import json
import runpy
from functools import cache
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest

from hegemon import Terms, end_game, fight
from hegemon.bots.simulation import Step
from hegemon.commands import Attack, Begin, Deploy, EndAttack, EndTurn, Recruit
from hegemon.dice import Dice
from hegemon.verify import Mismatch, NotAnExport, verify
from hegemon.verify.method import rolls_of
from hegemon_cli.main import main
from tests.bots.matches import changed, exported, first_steps, match
from tests.engine.table import Table


@cache
def _export():
    return exported(list(match(cards="fixed", characters=["hero", "flag"]).steps(0)))


@pytest.fixture
def export():
    return copy.deepcopy(_export())


def battles(export):
    return [event for event in export["events"] if event["type"] == "battle"]


def check(export):
    return verify(json.dumps(export).encode())


def test_an_untouched_export_passes(export):
    rolls = sum(battle["roll_count"] for battle in battles(export))
    assert check(export) == (export["game"]["dice"]["commitment"], len(battles(export)), rolls)
    assert rolls > 50


@pytest.mark.parametrize("ties", ["defender", "bloodlust", "equalizer"])
def test_the_published_method_fights_as_the_game_does(ties):
    terms, seed = Terms(Dice(3, 7, 1), Dice(3, 5, 2), ties), bytes(range(32))
    rolls = list(rolls_of(seed, 7, 900, 800, terms, 4))
    assert fight(seed, 7, 900, 800, terms, reserve=4) == (
        [[roll.attack, roll.defence] for roll in rolls[:200]],
        len(rolls),
        sum(roll.attacker_losses for roll in rolls),
        sum(roll.defender_losses for roll in rolls),
    )


def test_any_one_changed_die_fails(export):
    rng = Random(1)
    for battle in rng.sample(battles(export), 12):
        roll = rng.randrange(len(battle["rolls"]))
        hand = battle["rolls"][roll][rng.choice(["attacker", "defender"])]
        was, hand[-1] = hand[-1], hand[-1] % 6 + 1
        with pytest.raises(Mismatch, match=f"battle {battle['number']}, roll {roll + 1}:"):
            check(export)
        hand[-1] = was


@pytest.mark.parametrize(
    ("field", "change", "named"),
    [
        ("attacker_losses", lambda n: n + 1, "attacker_losses"),
        ("defender_losses", lambda n: n + 1, "defender_losses"),
        ("roll_count", lambda n: n + 1, "roll_count"),
        ("conquered", lambda was: not was, "conquered"),
        ("rolls", lambda rolls: rolls[:-1], "the file has nothing"),
        ("rolls", lambda rolls: rolls * 2, "number of listed rolls"),
        ("attacker_armies", lambda n: n + 1, "attacker and armies"),
        ("defender_armies", lambda n: n + 1, "defender and armies"),
        ("seat", lambda seat: 3 - seat, "attacker and armies"),
        ("attacker_dice", lambda dice: dice | {"faces": 7}, "attacker_dice"),
        ("defender_dice", lambda dice: dice | {"faces": 0}, "defender_dice"),
        ("ties", lambda _: "equalizer", "ties"),
        ("reserve", lambda _: 99_999, "too few armies"),
        ("number", lambda n: n + 1, "stands where battle 1 should"),
        ("to", lambda _: "atlantis", "not on the board"),
    ],
)
def test_a_changed_fact_of_a_battle_fails(export, field, change, named):
    battle = battles(export)[0]
    battle[field] = change(battle[field])
    with pytest.raises(Mismatch, match=named):
        check(export)


@pytest.mark.parametrize("which", [0, 5, -1])
@pytest.mark.parametrize("copies", [0, 2])
@pytest.mark.parametrize("covered_up", [False, True])
def test_a_dropped_or_added_battle_fails(export, which, copies, covered_up):
    battle = battles(export)[which]
    place = export["events"].index(battle)
    export["events"][place : place + 1] = [dict(battle) for _ in range(copies)]
    if covered_up:
        export["battles"] = len(battles(export))
        for number, each in enumerate(battles(export), 1):
            each["number"] = number
    with pytest.raises(Mismatch):
        check(export)


def test_another_seed_fails_with_or_without_its_own_commitment(export):
    export["game"]["dice"]["seed"] = "00" * 32
    with pytest.raises(Mismatch, match="not the commitment"):
        check(export)
    export["game"]["dice"]["commitment"] = sha256(bytes(32)).hexdigest()
    with pytest.raises(Mismatch, match="battle 1, roll 1"):
        check(export)


def test_the_battles_of_a_path_pass_with_the_characters_that_went_along():
    table = Table(characters=["hero", "wings"], starting_armies=9)
    source, *_ = (table.game.id_of(place) for place in table.game.held_by(1))
    target, *then = (table.game.id_of(place) for place in table.game.held_by(2))

    def deploy():
        table.do(1, Begin()).do(1, Deploy({source: table.you(1)["to_deploy"]}))

    for kind in ("hero", "wings"):
        deploy()
        table.do(1, EndAttack(), Recruit(kind, source), EndTurn()).expire(5)
    deploy()
    table.do(1, Attack(source, target, massive=True, then=then))
    fought = table.kinds().count("battle")
    assert fought > 1
    if not table.game.over:
        table.take(end_game(table.game, table.now))
    assert check(exported([Step(table.game, table.log, None)])).battles == fought


def test_the_unlisted_rolls_of_a_long_battle_are_checked():
    series = match("easy,easy")
    steps = first_steps(series.steps(0), 2)
    start = steps[-1].game
    for held in steps[-1].events[1].facts["territories"].values():
        held[1] = 400
    steps += first_steps(series.play_on(changed(start, armies=(400,) * 20), Random(0)), 3)
    steps.append(Step(*end_game(steps[-1].game, start.moved_at), None))
    export = exported(steps)
    [battle] = battles(export)
    assert check(export).rolls == battle["roll_count"] > len(battle["rolls"]) == 200
    battle["attacker_losses"] -= 1
    with pytest.raises(Mismatch, match="attacker_losses"):
        check(export)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_as_editors_save_it_passes(export, encoding):
    export["game"]["players"][0]["name"] = "Zoë"
    text = json.dumps(export, indent=1, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert verify(text.encode(encoding)) == check(export)


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"", "it is empty"),
        (b"\x89PNG\r\n", "not JSON"),
        (b'{"format": "hegemon-export/1", "game": {', "not JSON .line 1, column 41"),
        (b"[" * 100_000, "nested too deep"),
        (b"9" * 5000, "number too long"),
        (b"[1]", 'no "format"'),
        (b'{"code": "game_not_over"}', "once a game is over"),
        (b'{"format": "hegemon-export/2"}', "this version reads"),
        (b'{"format": "hegemon-export/1"}', "'game': Field required"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_any_other_file_is_refused_with_its_cause(data, named):
    with pytest.raises(NotAnExport, match=named):
        verify(data)


@pytest.mark.parametrize("value", [10**30, 100_000, -1, True, 3.0, "3", None])
def test_armies_that_no_game_has_are_refused_before_any_roll(export, value):
    battles(export)[0]["attacker_armies"] = value
    with pytest.raises(NotAnExport, match="attacker_armies"):
        check(export)


@pytest.mark.parametrize(
    ("change", "error", "named"),
    [
        (lambda it: it["game"]["options"].update(fortress=True), Mismatch, "defender_dice"),
        (lambda it: it["game"]["options"].update(nukes=True), NotAnExport, "nukes.*unknown to"),
        (lambda it: it["map"]["territories"].pop(), NotAnExport, "its map"),
        (lambda it: it["map"]["continents"].append(it["map"]["continents"][0]), NotAnExport, "map"),
        (lambda it: it["map"].update(territories=[]), Mismatch, "not those of the map"),
    ],
)
def test_the_rules_are_those_of_the_files_map_and_options(export, change, error, named):
    change(export)
    with pytest.raises(error, match=named):
        check(export)


def test_the_command(export, tmp_path, capsys):
    file, commitment = tmp_path / "game.json", export["game"]["dice"]["commitment"]
    file.write_text(json.dumps(export))
    assert main(["verify", str(file), "--commitment", commitment.upper()]) == 0
    assert f"{export['battles']} battles" in capsys.readouterr().out
    assert main(["verify", str(file), "--commitment", "ab" * 32]) == 1
    assert "not the one given" in capsys.readouterr().err
    battles(export)[2]["rolls"][0]["defender"][0] = 9
    file.write_text(json.dumps(export))
    assert main(["verify", str(file)]) == 1
    assert "FAILS the check: battle 3, roll 1" in capsys.readouterr().err
    assert main(["verify", str(tmp_path)]) == 1
    assert "cannot be read" in capsys.readouterr().err


def test_the_checker_in_the_docs(export, tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/dice.md").read_text()
    script, file = tmp_path / "checker.py", tmp_path / "game.json"
    script.write_text(page.split("```python")[1].split("```")[0])
    monkeypatch.setattr("sys.argv", [str(script), str(file)])
    file.write_text(json.dumps(export))
    runpy.run_path(str(script))
    battles(export)[-1]["rolls"][0]["attacker"][0] += 1
    file.write_text(json.dumps(export))
    with pytest.raises(AssertionError):
        runpy.run_path(str(script))
