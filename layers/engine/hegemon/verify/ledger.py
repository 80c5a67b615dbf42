"""The board, followed through an export's events, so that no battle can be told out of context."""

from collections.abc import Callable, Mapping
from typing import Any, cast

from pydantic import BaseModel

from hegemon.maps import Board
from hegemon.options import Kind, Options
from hegemon.rules.characters import COST
from hegemon.state import Character, State
from hegemon.verify import reading
from hegemon.verify.errors import Mismatch


class Ledger:
    def __init__(self, board: Board, seats: int, options: Options) -> None:
        self._owners: list[int] = []
        self._armies: list[int] = []
        self._characters: dict[tuple[Kind, int], int] = {}
        self._game = State(
            id="",
            board=board,
            seats=seats,
            options=options,
            seed=b"",
            created_at=0,
            moved_at=0,
            players=(),
            # Shared, since a copy for each battle would let a huge map multiply the work.
            owners=cast("tuple[int, ...]", self._owners),
            armies=cast("tuple[int, ...]", self._armies),
        )

    def game(self) -> State:
        """The position so far, as the rules read one."""
        figures = self._characters.items()
        self._game.characters = tuple(Character(*whose, place) for whose, place in figures)
        return self._game

    def follow(self, type: str, event: object, where: str) -> None:
        """Apply an event other than a battle. Most kinds leave the board alone."""
        if type in _STEPS:
            model, step = _STEPS[type]
            step(self, reading.read_part(model, event, where))

    def place(self, territory: str) -> int:
        if not self._owners or territory not in self._game.board.index:
            raise Mismatch(f"the events name {territory!r}, which is not on the board")
        return self._game.board.index[territory]

    def holding(self, territory: str) -> tuple[int, int]:
        """Its owner and its armies."""
        place = self.place(territory)
        return self._owners[place], self._armies[place]

    def fought(self, battle: reading.Battle) -> None:
        moved_in = int(battle.conquered)
        self._add({battle.source: -battle.attacker_losses - moved_in})
        self._add({battle.target: -battle.defender_losses + moved_in})
        if battle.conquered:
            self._owners[self.place(battle.target)] = battle.seat

    def require(self, position: reading.Position) -> None:
        dealt = self._game.board.index if self._owners else ()
        for territory in (*dealt, *position.territories):
            final = position.territories.get(territory)
            if final is None or self.holding(territory) != (final.owner, final.armies):
                raise Mismatch(f"the events do not lead to the final position in {territory!r}")

    def _add(self, changes: Mapping[str, int]) -> None:
        for territory, change in changes.items():
            self._armies[self.place(territory)] += change

    def _deal(self, position: reading.Position) -> None:
        if self._owners:
            raise Mismatch("the game starts twice")
        if position.territories.keys() != self._game.board.index.keys():
            raise Mismatch("the territories that are dealt are not those of the map")
        for land in self._game.board.territories:
            self._owners.append(position.territories[land.id].owner)
            self._armies.append(position.territories[land.id].armies)

    def _allocate(self, event: reading.Placement) -> None:
        """A forfeit's even spread replaces what was submitted, and names all its territories."""
        self._add({name: 1 + n - self.holding(name)[1] for name, n in event.placements.items()})

    def _place(self, event: reading.Placement) -> None:
        self._add(event.placements)

    def _trade(self, event: reading.Trade) -> None:
        self._add(event.changes)

    def _move(self, event: reading.Move) -> None:
        self._add({event.source: -event.armies})
        self._add({event.target: event.armies})
        for kind in event.characters:
            self._characters[kind, event.seat] = self.place(event.target)

    def _recruit(self, event: reading.Figure) -> None:
        self._add({event.territory: -COST})
        self._characters[event.kind, event.seat] = self.place(event.territory)

    def _bury(self, event: reading.Figure) -> None:
        self._characters.pop((event.kind, event.seat), None)

    def _revolt(self, event: reading.Revolution) -> None:
        self._owners[self.place(event.territory)] = event.owner


_STEPS: dict[str, tuple[type[BaseModel], Callable[[Ledger, Any], None]]] = {
    "started": (reading.Position, Ledger._deal),
    "allocated": (reading.Placement, Ledger._allocate),
    "capitals": (reading.Placement, Ledger._place),
    "deployed": (reading.Placement, Ledger._place),
    "traded": (reading.Trade, Ledger._trade),
    "occupied": (reading.Move, Ledger._move),
    "fortified": (reading.Move, Ledger._move),
    "recruited": (reading.Figure, Ledger._recruit),
    "character_lost": (reading.Figure, Ledger._bury),
    "revolution": (reading.Revolution, Ledger._revolt),
}
