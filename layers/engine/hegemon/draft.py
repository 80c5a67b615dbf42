"""The next version of a game while the rules write it. A refusal simply throws it away."""

from typing import Any

from hegemon import veil
from hegemon.events import Event, EventType, Facts
from hegemon.outages import Outages
from hegemon.state import Game, Player, State

Outcome = tuple[Game, list[Event]]

_COLUMNS = {name: column for column, name in enumerate(Player._fields)}


class Draft(State):
    """A copy of a game whose fields can be assigned. Their tuples are replaced, never edited."""

    # Slots keep these out of __dict__, which is then exactly the fields of a game.
    __slots__ = ("before", "events", "now", "outages")

    def __init__(self, game: Game, now: int, outages: Outages = ()) -> None:
        self.__dict__ = game.__dict__.copy()
        self.version += 1
        self.before = game
        self.now = now
        self.outages = outages
        self.events: list[Event] = []

    def change(self, seat: int, **fields: Any) -> None:
        """Set some fields of a player of a game that has started."""
        # Three times as fast as Player._replace, and nearly every command comes through here.
        players, row = list(self.players), list(self.players[seat - 1])
        for name, value in fields.items():
            row[_COLUMNS[name]] = value
        players[seat - 1] = tuple.__new__(Player, row)
        self.players = tuple(players)

    def add_armies(self, changes: dict[int, int]) -> None:
        armies = list(self.armies)
        for place, change in changes.items():
            armies[place] += change
        self.armies = tuple(armies)

    def set_owner(self, place: int, seat: int) -> None:
        self.owners = (*self.owners[:place], seat, *self.owners[place + 1 :])

    def by_id(self, amounts: dict[int, int]) -> dict[str, int]:
        """Amounts by territory as an event states them: in the map's order, and without zeros."""
        return {self.id_of(place): amounts[place] for place in sorted(amounts) if amounts[place]}

    def next_step(self) -> None:
        """Start another step of one command: its events are seen as the board stands now."""
        self.before = object.__new__(Game)
        object.__setattr__(self.before, "__dict__", self.__dict__.copy())

    def record(self, kind: EventType, facts: Facts) -> None:
        """Log what has just been done, with who could see the territories that it names."""
        if veil.veiled(self) and (names := veil.territories_named(facts)):
            saw, sees = veil.witnesses(self.before, names), veil.witnesses(self, names)
            self.events.append(Event(self.version, self.now, kind, facts, saw, sees))
        else:
            self.events.append(Event(self.version, self.now, kind, facts))

    def finish(self) -> Outcome:
        """The new version and its events. The game takes over the fields: the draft is spent."""
        game = object.__new__(Game)
        object.__setattr__(game, "__dict__", self.__dict__)
        return game, self.events
