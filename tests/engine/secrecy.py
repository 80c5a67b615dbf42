"""Change all that a viewer may not know, and nothing that reaches them may change.

What they may know is worked out here afresh, without the engine's own `sight`.
"""

import json
from dataclasses import replace

import hegemon
from hegemon import Refusal
from hegemon.commands import Attack
from hegemon.plans import Plan
from hegemon.state import Character
from tests.engine.exactness import answers


def unless_relieved(game, viewer):
    """One who has left their seat to a stand-in may know no more than a spectator."""
    return None if any(p.seat == viewer and p.handed_over for p in game.players) else viewer


def team_of(game, viewer):
    viewer = unless_relieved(game, viewer)
    size = game.options.team_size
    return {p.seat for p in game.players if viewer and (p.seat - 1) // size == (viewer - 1) // size}


def hidden_places(game, viewer):
    everywhere = set(range(len(game.owners)))
    if game.status == "allocating":
        return everywhere - set(game.held_by(unless_relieved(game, viewer)))
    if game.over or not game.options.fog:
        return set()
    friends = {seat for seat in team_of(game, viewer) if game.player(seat).living}
    seen = set()
    for place in everywhere:
        for other in game.board.territories[place].borders:
            if game.owners[place] in friends or game.owners[other] in friends:
                seen |= {place, other}
    return everywhere - seen


def disguise(rng, game, viewer, keep=()):
    """Another game that looks the same to this viewer, but for the commitment to its seed."""
    viewer = unless_relieved(game, viewer)
    hidden = sorted(hidden_places(game, viewer) - set(keep))
    owners, armies = list(game.owners), list(game.armies)
    # With a fair start, an attacker learns whether a territory is a newcomer's last.
    least = 2 if game.options.fair_start else 1
    strangers = sorted({owners[place] for place in hidden if owners.count(owners[place]) >= least})
    for place in hidden:
        armies[place] = rng.randint(1, 30)
        if owners.count(owners[place]) > least:
            owners[place] = rng.choice(strangers)
    figures = [figure for figure in game.characters if figure.place not in hidden]
    living = {player.seat for player in game.living}
    for place in [place for place in hidden if owners[place] in living][:1]:
        if all(figure[:2] != ("hero", owners[place]) for figure in figures):
            figures.append(Character("hero", owners[place], place))

    unseen = [card for card, holder in enumerate(game.cards) if holder != viewer]
    swapped = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    return replace(
        game,
        owners=tuple(owners),
        armies=tuple(armies),
        characters=tuple(sorted(figures)),
        cards=tuple(game.cards[swapped.get(card, card)] for card in range(len(game.cards))),
        players=tuple(_disguise_player(rng, game, viewer, player) for player in game.players),
        seed=rng.randbytes(32),
    )


def _disguise_player(rng, game, viewer, player):
    if player.seat == viewer:
        return player
    if game.options.anonymous:
        player = player._replace(name=f"{rng.random()}", rating=rng.randint(1, 3000))
    if game.options.paranoia == "secret" and game.started:
        player = player._replace(target=rng.randint(1, game.seats))
    if player.plan:
        player = player._replace(plan=Plan((), (), (), (), ()))
    fogged = game.options.fog and player.seat not in team_of(game, viewer)
    if game.started and (fogged or game.status == "allocating"):
        player = player._replace(bank=rng.randint(0, 40))
    return player


def _looks(game, viewer, now):
    shown = hegemon.view(game, viewer, now)
    # Both come from the seed, one way, and are meant to be seen.
    shown["dice"]["commitment"] = None
    if viewer:
        shown.pop("invite", None)
    return json.dumps([shown, hegemon.summary(game, viewer, now)])


def _refusals(game, viewer, now):
    told = [refusal and (refusal.code, refusal.detail) for _, refusal in answers(game, viewer, now)]
    # The attempts are made from the seat's holdings, which one who was relieved does not know.
    return told if unless_relieved(game, viewer) else set(told)


def check_view(rng, game, viewer, now):
    if not game.over:
        assert _looks(disguise(rng, game, viewer), viewer, now) == _looks(game, viewer, now)


def check_refusals(rng, game, viewer, now):
    if not game.over:
        assert _refusals(disguise(rng, game, viewer), viewer, now) == _refusals(game, viewer, now)


def check_events(rng, step, viewer):
    """Returns whether the step could also be taken in disguise, and so be compared."""
    before, after = step.before, step.after
    if after.over:
        return False
    shown = hegemon.visible_events(after, step.events, viewer)
    if after.options.anonymous:
        assert not any(event.get("name") for event in shown)
    if not before.started:
        return False
    if any(event.type == "orders_opened" for event in step.events):
        return _check_resolution(step, viewer)
    hidden = hidden_places(before, viewer)
    _check_no_hidden_names(step, viewer, shown, hidden & hidden_places(after, viewer))
    try:
        other, events = step.again(_disguise_for(rng, step, viewer, hidden))
    except Refusal:
        return False
    public = {"eliminated", "revolution", "game_over"}
    if {e.type for e in events} & public != {e.type for e in step.events} & public:
        return False
    if _looks(other, viewer, step.now) != _looks(after, viewer, step.now):
        return False
    assert json.dumps(hegemon.visible_events(other, events, viewer)) == json.dumps(shown)
    assert hegemon.notices(other, events) == hegemon.notices(after, step.events)
    return True


def _check_resolution(step, viewer):
    """Sight shifts with each conquest, so an event may name only what was in sight just then."""
    game = step.before
    for event in step.events:
        was, facts = game, event.facts
        if event.type == "revolution" or facts.get("conquered"):
            taken = game.board.index[facts.get("territory") or facts["to"]]
            owner = facts.get("owner") or facts["seat"]
            game = replace(game, owners=(*game.owners[:taken], owner, *game.owners[taken + 1 :]))
        if event.type != "character_lost":  # seen by those who saw the conquest before it
            hidden = hidden_places(was, viewer) & hidden_places(game, viewer)
        shown = hegemon.visible_events(step.after, [event], viewer)
        if event.type == "order_skipped":
            assert bool(shown) == (facts["seat"] == unless_relieved(step.after, viewer))
        else:
            _check_no_hidden_names(step, viewer, shown, hidden)
    return False


def _disguise_for(rng, step, viewer, hidden):
    """A battle half in sight rightly shows its effect there, so it has to go the same way."""
    game, attack = step.before, step.command
    if not isinstance(attack, Attack):
        return replace(disguise(rng, game, viewer), seed=game.seed)
    ends = {game.board.index[name] for name in (attack.source, attack.target, *attack.then)}
    other = disguise(rng, game, viewer, keep=() if ends <= hidden else ends)
    armies = list(other.armies)
    if not (attack.massive or attack.then) and step.seat not in team_of(game, viewer):
        for place in ends & hidden:
            armies[place] += 4 <= armies[place] < 99_999  # the same dice, and no conquest
    return replace(other, armies=tuple(armies), seed=game.seed)


def _check_no_hidden_names(step, viewer, shown, hidden):
    for event in shown:
        own_side = event.get("seat") in team_of(step.after, viewer)
        own_cards = event["type"] in ("card_drawn", "traded", "hand_taken")
        if not (
            (own_cards and event["seat"] == viewer) or (event["type"] == "battle" and own_side)
        ):
            text = json.dumps(event)
            assert not [place for place in hidden if f'"{step.after.id_of(place)}"' in text]
