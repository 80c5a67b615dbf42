"""What the event types declare, gathered into a table that is quick to ask."""

from collections.abc import Iterable
from inspect import isfunction
from typing import NamedTuple, get_args

from hegemon.events import Event
from hegemon.formats import FIRST_FORMAT, marked_fields
from hegemon.sight.audiences import Audience
from hegemon.sight.event_types import AnyEvent


class Policy(NamedTuple):
    readers: Audience
    """Who learns that it happened."""
    facts: dict[str, Audience]
    formats: dict[str, int]
    """The fields, `type` among them, that came after the first stored format."""


def _policy(shape: type) -> tuple[str, Policy]:
    fields = shape.__annotations__
    audiences: dict[str, Audience] = {
        name: mark
        for name, annotation in fields.items()
        for mark in getattr(annotation, "__metadata__", ())
        if isfunction(mark)
    }
    (tag,) = get_args(fields["type"].__origin__)
    return tag, Policy(audiences.pop("type"), audiences, marked_fields(shape))


POLICIES = dict(map(_policy, get_args(AnyEvent)))

NEWEST_EVENTS_FORMAT = max(
    (number for policy in POLICIES.values() for number in policy.formats.values()),
    default=FIRST_FORMAT,
)
"""The highest that `events_format` can give, and so the highest that this engine reads."""


def events_format(events: Iterable[Event]) -> int:
    """The lowest stored format that holds these events."""
    needed = (
        number
        for event in events
        for name, number in POLICIES[event.type].formats.items()
        if name == "type" or name in event.facts
    )
    return max(needed, default=FIRST_FORMAT)
