"""Audiences: the tests that say whether a viewer may know of an event, or one of its facts."""

from collections.abc import Callable
from typing import NamedTuple

from hegemon import teams, veil
from hegemon.events import Event, Witnesses
from hegemon.state import State


class Look(NamedTuple):
    """A viewer in front of an event."""

    game: State
    event: Event
    viewer: int | None

    def among(self, witnesses: Witnesses | None, territory: str) -> bool:
        if witnesses is None:
            return True
        return self.viewer is not None and bool(witnesses[territory] >> self.viewer & 1)


Audience = Callable[[Look], bool]


def everyone(_: Look) -> bool:
    return True


def actor(look: Look) -> bool:
    return bool(look.viewer == look.event.facts["seat"])


def actors_side(look: Look) -> bool:
    return look.viewer in teams.side(look.game, look.event.facts["seat"])


def income_known(look: Look) -> bool:
    """Those who may know the actor's income and bank."""
    return veil.sees_income(look.game, look.viewer, look.event.facts["seat"])


def no_fog(look: Look) -> bool:
    return not veil.veiled(look.game)


def names_known(look: Look) -> bool:
    # Not even the actor's own: seats change hands and numbers until the game starts.
    return not veil.names_hidden(look.game)


def saw(fact: str) -> Audience:
    """Those who could see the territory that this fact names, just before the command."""
    return lambda look: look.among(look.event.saw, look.event.facts[fact])


def sees(fact: str) -> Audience:
    """Those who could see the territory that this fact names, just after the event."""
    return lambda look: look.among(look.event.sees, look.event.facts[fact])


def sees_a_placement(look: Look) -> bool:
    return any(look.among(look.event.sees, name) for name in look.event.facts["placements"])


def named_as(fact: str) -> Audience:
    return lambda look: bool(look.viewer == look.event.facts[fact])


def conquered(look: Look) -> bool:
    return bool(look.event.facts["conquered"])


def either(*tests: Audience) -> Audience:
    return lambda look: any(test(look) for test in tests)


def both(*tests: Audience) -> Audience:
    return lambda look: all(test(look) for test in tests)
