"""Stored formats. A thing is kept in the lowest that holds it, which older code can still read."""

from typing import NamedTuple

FIRST_FORMAT = 1


class Format(NamedTuple):
    """Marks a field that came after the first format, as in `Annotated[int, Format(2)]`."""

    number: int


def marked_fields(kind: type) -> dict[str, int]:
    """The fields of a class that carry a `Format`, each with its number."""
    return {
        name: mark.number
        for name, annotation in kind.__annotations__.items()
        for mark in getattr(annotation, "__metadata__", ())
        if isinstance(mark, Format)
    }
