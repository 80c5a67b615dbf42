"""What the declaration of an option holds, beside its type and its default."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from pydantic import Field

from hegemon.formats import FIRST_FORMAT

Control = Literal["switch", "choice", "several", "timezone"]

IN_USE = None
"""In a clash, in the place of an option's values: any but its default."""


class Choice(NamedTuple):
    """One value that a form offers."""

    value: str | int | None
    label: str
    help: str | None = None
    format: int = FIRST_FORMAT
    """The lowest stored format that knows this value."""


class Clash(NamedTuple):
    """Values that make no sense together."""

    when: Mapping[str, tuple[str | int, ...] | None]
    """By the name of an option, or `seats`. It is a clash if all of them match."""
    reason: str
    """For a player."""
    error: str
    """For a program, with the names that it sent. `{seats}` stands for their number."""


class Declaration(NamedTuple):
    group: str
    label: str
    help: str
    control: Control
    choices: tuple[Choice, ...]
    clashes: tuple[Clash, ...]
    premium: bool
    format: int


def option(
    default: object,
    group: str,
    label: str,
    help: str,
    *choices: Choice,
    control: Control | None = None,
    clashes: Iterable[Clash] = (),
    premium: bool = False,
    format: int = FIRST_FORMAT,
) -> Any:
    """A field of `Options` that carries its declaration.

    With any value but the default, a game needs the stored `format`, and if `premium` its players
    need premium accounts.
    """
    named = (f"`{c.value}`: {c.help or f'{c.label}.'}" for c in choices if isinstance(c.value, str))
    field: Any = Field(default=default, description=" ".join([help, *named]))
    control = control or ("choice" if choices else "switch")
    field.metadata.append(
        Declaration(group, label, help, control, choices, tuple(clashes), premium, format)
    )
    return field


def numbers(values: Iterable[int], unit: str = "") -> list[Choice]:
    return [Choice(value, f"{value}{unit}") for value in values]
