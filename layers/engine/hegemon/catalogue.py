"""The options' declarations as JSON: all that a form or a help page has to know of them."""

from typing import Any

from typing_extensions import TypedDict

from hegemon.declaring import Control
from hegemon.options import CLASHES, DECLARATIONS, GROUPS, SEATS, Options
from hegemon.sight.shapes import documented


class ChoiceView(TypedDict):
    value: str | int | None
    label: str
    help: str | None


@documented
class OptionView(TypedDict):
    name: str
    label: str
    help: str
    control: Control
    """A `choice` takes one of `choices`, and `several` a list of them."""
    default: Any
    choices: list[ChoiceView]
    premium: bool
    """With any value but the default, only premium accounts can play."""


class GroupView(TypedDict):
    label: str
    options: list[OptionView]


@documented
class ClashView(TypedDict):
    """A game is refused if every entry of `when` matches."""

    when: dict[str, list[str | int] | None]
    """Values by the name of an option, or `seats`. Null matches any value but the default."""
    reason: str


@documented
class Catalogue(TypedDict):
    """Every option of a game, in a player's words."""

    groups: list[GroupView]
    clashes: list[ClashView]
    seats: list[int]
    """The numbers of seats that a game can have."""


def catalogue() -> Catalogue:
    """JSON-ready."""
    defaults = Options().model_dump(mode="json")
    groups: dict[str, list[OptionView]] = {group: [] for group in GROUPS}
    for name, declared in DECLARATIONS.items():
        groups[declared.group].append(
            {
                "name": name,
                "label": declared.label,
                "help": declared.help,
                "control": declared.control,
                "default": defaults[name],
                "choices": [
                    {"value": choice.value, "label": choice.label, "help": choice.help}
                    for choice in declared.choices
                ],
                "premium": declared.premium,
            }
        )
    return {
        "groups": [{"label": label, "options": options} for label, options in groups.items()],
        "clashes": [
            {
                "when": {name: list(values) if values else None for name, values in when.items()},
                "reason": reason,
            }
            for when, reason, _ in CLASHES
        ],
        "seats": list(SEATS),
    }
