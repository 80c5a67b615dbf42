"""A view laid over the map, with territories by their place in it, for a bot to think about."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from heapq import nlargest

from hegemon.commands import Allocate, Command, Deploy
from hegemon.maps import BUILTIN_MAPS, Board
from hegemon.sight.shapes import GameView

UNSEEN = -1
"""The owner of a territory in the fog."""


class Position:
    def __init__(self, view: GameView, board: Board) -> None:
        you = view["you"]
        if you is None:
            raise ValueError("A spectator has no move.")
        self.view, self.board, self.you = view, board, you
        self.seat = you["seat"]
        self.allies = frozenset(you["allies"])
        self.ids = [land.id for land in board.territories]
        self.borders = [land.borders for land in board.territories]
        self.owners = [UNSEEN] * len(self.ids)
        self.armies: list[int] = [view["options"]["starting_armies"]] * len(self.ids)
        """In the fog, a guess."""
        for territory, seen in view["territories"].items():
            place = board.index[territory]
            self.owners[place], self.armies[place] = seen["owner"], seen["armies"]
        self.hostile = [owner not in self.allies for owner in self.owners]
        self.is_rationed = board.id not in BUILTIN_MAPS
        """Whether work is capped. The built-in maps are small, and play on them is a yardstick."""

    def shortlist(
        self, places: Sequence[int], most: int, promise: Callable[[int], float]
    ) -> Sequence[int]:
        """The places worth weighing: all, or the most promising where work is capped."""
        if self.is_rationed and len(places) > most:
            return nlargest(most, places, key=promise)
        return places

    def places(self, territories: Iterable[str]) -> list[int]:
        return [self.board.index[territory] for territory in territories]

    def room(self, place: int) -> int:
        return self.view["army_limit"] - self.armies[place]

    def suppose_taken(self, place: int, armies: int) -> None:
        """For planning beyond an attack that has yet to be fought."""
        self.owners[place], self.armies[place], self.hostile[place] = self.seat, armies, False
        vars(self).pop("steps_to_enemy", None)

    def on_front(self, place: int) -> bool:
        """Whether an enemy borders it, whichever way the border runs."""
        return any(self.hostile[other] for other in self.board.touching[place])

    @cached_property
    def steps_to_enemy(self) -> list[int]:
        """The borders to cross from each territory to an enemy: 1 where one can be attacked."""
        far = len(self.ids)
        steps = [0 if hostile else far for hostile in self.hostile]
        reached = [place for place, hostile in enumerate(self.hostile) if hostile]
        for place in reached:
            for other in self.board.touching[place]:
                if steps[other] == far and place in self.borders[other]:
                    steps[other] = steps[place] + 1
                    reached.append(other)
        return steps

    def deploy_places(self) -> list[int]:
        """Where new armies can go and do most good: the bot's own land, nearest to an enemy."""
        places = [place for place in self.places(self.you["deploy_targets"]) if self.room(place)]
        places = [place for place in places if self.owners[place] == self.seat] or places
        nearest = min(self.steps_to_enemy[place] for place in places)
        return [place for place in places if self.steps_to_enemy[place] == nearest]

    def fortify_places(self, source: int) -> list[int]:
        """Where a fortify move from here can go."""
        targets = self.you["fortifies"][self.ids[source]]["to"]
        places = self.places(self.you["airlift_targets"] if targets is None else targets)
        return [place for place in places if place != source]

    def placing(self, shares: Mapping[int, int]) -> Command:
        """The allocation or deployment of these armies, cut to what the army limit lets in."""
        placements = {self.ids[place]: min(n, self.room(place)) for place, n in shares.items()}
        return Allocate(placements) if self.you["phase"] == "allocate" else Deploy(placements)
