"""Attacking. Owns `ties` and `fortress`, and says what characters do to the dice."""

from collections.abc import Collection
from functools import cache

from hegemon import teams
from hegemon.commands import Attack
from hegemon.dice import Dice, Fight, Terms, fight_and_tally
from hegemon.draft import Draft
from hegemon.options import Kind, Ties
from hegemon.plans import March
from hegemon.refusals import Refusal, RefusalCode
from hegemon.rules import characters, checks, conquest, fairness
from hegemon.state import Player, State


def battle_terms(
    ties: Ties = "defender",
    fortress: bool = False,
    attacker: Collection[Kind] = (),
    defender: Collection[Kind] = (),
) -> Terms:
    """The dice and the tie rule of a battle, given the characters that stand on each side."""
    return Terms(
        _dice(3, attacker),
        _dice(3 if fortress or "hero" in defender else 2, defender),
        "bloodlust" if "hero" in attacker else ties,
    )


_remembered_terms = cache(battle_terms)


def usual_terms(game: State) -> Terms:
    return _remembered_terms(game.options.ties, game.options.fortress)


def special_places(game: State) -> set[int]:
    """Where the terms can be other than the usual ones."""
    return {figure.place for figure in game.characters}


def terms_at(game: State, place: int) -> Terms:
    """The dice and the tie rule of an attack from a territory, and the dice of its defence."""
    kinds = characters.kinds_at(game, place)
    return _remembered_terms(game.options.ties, game.options.fortress, kinds, kinds)


def terms_of_escort(game: State, seat: int, place: int) -> Terms:
    """Those that a player's own characters there take along into a conquered territory."""
    kinds = frozenset(characters.own_at(game, seat, place))
    return _remembered_terms(game.options.ties, game.options.fortress, kinds, kinds)


def terms_between(game: State, source: int, target: int) -> Terms:
    """Those of one battle. `verify` asks too, and knows only the map, options and position."""
    attack_dice, _, ties = terms_at(game, source)
    return Terms(attack_dice, terms_at(game, target).defender, ties)


def targets(game: State, seat: int) -> dict[int, list[int]]:
    """What a player can attack, by the territory to attack from."""
    friends, owners = teams.allies(game, seat), game.owners
    sheltered = fairness.sheltered(game)
    found = {}
    for source in game.held_by(seat):
        if game.armies[source] > 1:
            flying = characters.flies(game, source)
            reach = range(len(owners)) if flying else game.board.territories[source].borders
            if enemies := [
                place for place in reach if owners[place] not in friends and place not in sheltered
            ]:
                found[source] = enemies
    return found


def reserve_of(command: Attack) -> int:
    return command.reserve if command.massive else 1


def attack(draft: Draft, player: Player, command: Attack) -> None:
    """One battle. `paths` sees to the command's `then`."""
    seat, massive = player.seat, command.massive
    source = checks.place_of(draft, command.source)
    target = checks.place_of(draft, command.target)
    checks.at_least(1, command.reserve, "reserve")
    reserve = reserve_of(command)
    _require_legal(draft, seat, source, target, reserve)
    defender = draft.owners[target]
    _fight(draft, source, target, draft.armies[source], massive, reserve)
    if command.move_all not in (None, player.move_all):
        draft.change(seat, move_all=command.move_all)
    if draft.owners[target] == seat:
        conquest.follow_up(draft, seat, defender, source, target)


def assault(draft: Draft, seat: int, march: March) -> int:
    """An ordered attack, whose armies fight alone and to the end. Returns its number of rolls."""
    source, target, most, _ = march
    _require_legal(draft, seat, source, target, 1)
    defender, spare = draft.owners[target], draft.armies[source] - 1
    marching = min(spare, most or spare)
    fought = _fight(draft, source, target, marching + 1, massive=True, reserve=1)
    if draft.owners[target] == seat:
        conquest.follow_order(draft, seat, defender, march, marching - fought.attacker_losses)
    return fought.roll_count


def _fight(
    draft: Draft, source: int, target: int, attackers: int, massive: bool, reserve: int
) -> Fight:
    """If the target falls, it changes hands and 1 army moves in."""
    seat, defender, defenders = draft.owners[source], draft.owners[target], draft.armies[target]
    terms = terms_between(draft, source, target)
    draft.battles += 1
    fought, unlisted = fight_and_tally(
        draft.seed, draft.battles, attackers, defenders, terms, massive, reserve
    )
    rolls, roll_count, lost, killed = fought
    conquered = killed == defenders
    if conquered:
        draft.add_armies({source: -lost - 1, target: -killed + 1})
        draft.set_owner(target, seat)
    else:
        draft.add_armies({source: -lost, target: -killed})
    draft.record(
        "battle",
        {
            "seat": seat,
            "defender": defender,
            "from": draft.id_of(source),
            "to": draft.id_of(target),
            "number": draft.battles,
            "massive": massive,
            "reserve": reserve,
            "attacker_armies": attackers,
            "defender_armies": defenders,
            "attacker_dice": list(terms.attacker),
            "defender_dice": list(terms.defender),
            "ties": terms.ties,
            "rolls": rolls,
            "roll_count": roll_count,
            **({"unlisted": unlisted} if unlisted else {}),  # for luck; nobody is shown it
            "attacker_losses": lost,
            "defender_losses": killed,
            "conquered": conquered,
        },
    )
    return fought


def require_enemy(game: State, seat: int, target: int) -> None:
    if game.owners[target] in teams.allies(game, seat):
        raise Refusal(
            RefusalCode.NOT_AN_ENEMY, f"{checks.name_of(game, target)} is on your own side."
        )


def _require_legal(game: State, seat: int, source: int, target: int, reserve: int) -> None:
    checks.require_own(game, seat, source)
    require_enemy(game, seat, target)
    if not characters.flies(game, source):
        checks.require_border(game, source, target)
    if game.armies[source] <= reserve:
        need = "2 armies or more" if reserve == 1 else "more armies than its reserve"
        raise Refusal(
            RefusalCode.NOT_ENOUGH_ARMIES,
            f"To attack, {checks.name_of(game, source)} needs {need}.",
        )
    fairness.require_unsheltered(game, target)


def _dice(most: int, kinds: Collection[Kind]) -> Dice:
    highest = 7 if "captain" in kinds else 6
    lowest = 2 if "flag" in kinds else 1
    return Dice(most, highest - lowest + 1, lowest)
