"""What territories, continents and enemy armies are worth to the bot, in armies of its own."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache, cached_property, lru_cache
from itertools import compress, pairwise

from hegemon.bots.position import UNSEEN, Position
from hegemon.dice import Dice, Terms
from hegemon.sight.shapes import DiceView, TermsView
from hegemon.state import NEUTRAL

# Prizes. These weights, and the dangers below, were fitted to duels against `easy`.
_TERRITORY = 1.0  # to gain one, and as much again for an enemy's loss of it
_BONUS_ARMY = 3.0  # for each army of a continent's bonus
_PROSPECT = 0.2  # the part of a continent's worth that builds up before it is whole
_STEEPNESS = 3.5  # how late it builds up
_BREAK = 1.5  # an enemy's continent, against one's own

# Dangers.
_STAKE = 1.1  # the loss of a territory
_LONE = 1.2  # more for a single army, which defends with one die
_ENEMY_BUILD_UP = 1.3  # armies that the strongest neighbour may get before it attacks
_SECOND = 0.2  # and the armies that each further neighbour counts for
_SOFT = 2.6  # the armies that an attacker needs to have over a garrison for an even chance

# Set by judgement.
_RIVALRY = 0.7  # an army of one of several enemies, whose losses help the others as well
_CARD = 2.5
_ELIMINATION = 8.0
_VICTORY = 1000.0
_PATIENCE_ROUNDS = 30
_MOST_TARGETS = 8

_NO_PLAYER = (UNSEEN, NEUTRAL)


class Worth:
    def __init__(self, position: Position) -> None:
        self.position = position
        board = position.board
        self._continent_of = [land.continent for land in board.territories]
        self._steps = [_steps(len(group.territories), group.bonus) for group in board.continents]
        self._shares = Counter(zip(self._continent_of, position.owners, strict=True))
        self._players = {player["seat"]: player for player in position.view["players"]}
        self._overdue = max(0, position.view["round"] / _PATIENCE_ROUNDS - 1)
        self._rival = [
            owner != NEUTRAL and owner not in position.allies for owner in position.owners
        ]
        self._foes: dict[int, dict[int, int]] = {}
        self._targets: dict[int, Sequence[int]] = {}
        self._first_prize = cache(self.prize)
        self.spite = self._spite()
        """What it is worth that a seat loses an army."""

    def prize(self, target: int, taken: Collection[int] = ()) -> float:
        """For taking a territory after those others, apart from the armies that fall."""
        position, continent = self.position, self._continent_of[target]
        owner = position.owners[target]
        ours, theirs = self._shares[continent, position.seat], self._shares[continent, owner]
        left = self._territories_of(owner)
        for earlier in taken:
            same_owner = position.owners[earlier] == owner
            left -= same_owner
            if self._continent_of[earlier] == continent:
                ours, theirs = ours + 1, theirs - same_owner
        steps = self._steps[continent]
        harm = _TERRITORY + _BREAK * steps[theirs] * (owner not in _NO_PLAYER)
        prize = _TERRITORY + steps[ours + 1] + self.spite[owner] * harm
        if not taken:
            prize += self._card
        return prize + self._elimination(owner) if left == 1 else prize

    def best_prize_near(self, place: int) -> float:
        targets = [other for other in self.position.borders[place] if self.position.hostile[other]]
        return max(map(self._first_prize, targets), default=0)

    def targets(self, place: int) -> Sequence[int]:
        """The enemies to consider attacking from there.

        Wings show as attacks that no border explains, and so only once it is time to attack.
        """
        if place not in self._targets:
            position = self.position
            listed = position.you["attacks"].get(position.ids[place])
            reach = position.borders[place] if listed is None else position.places(listed)
            self._targets[place] = position.shortlist(
                [other for other in reach if position.hostile[other]],
                _MOST_TARGETS,
                lambda target: self._first_prize(target) / max(1, position.armies[target]),
            )
        return self._targets[place]

    def exposure(self, place: int, armies: int, taken: Collection[int] = ()) -> float:
        """What the bot can expect to lose before its next turn, with so many armies there."""
        position = self.position
        if place not in self._foes:
            foes = (other for other in position.board.touching[place] if self._rival[other])
            strongest_first = sorted(foes, key=position.armies.__getitem__, reverse=True)
            self._foes[place] = {foe: position.armies[foe] for foe in strongest_first}
        threats = self._foes[place]
        for foe in threats:
            if foe not in taken:
                break
        else:
            return 0
        others = len(threats) - 1
        continent = self._continent_of[place]
        held = self._shares[continent, position.seat]
        for earlier in taken:
            held += self._continent_of[earlier] == continent
            others -= earlier in threats
        stake = _STAKE + self._steps[continent][held] + _LONE * (armies == 1)
        force = (threats[foe] - 1 + _ENEMY_BUILD_UP + _SECOND * others) ** 3
        return stake * force / (force + (armies + _SOFT) ** 3)

    def terms(self, source: int, target: int) -> Terms:
        if not self._special:
            return self._usual
        attack, defence = (self._special.get(place, self._usual) for place in (source, target))
        return Terms(attack.attacker, defence.defender, attack.ties)

    def _territories_of(self, owner: int) -> int:
        """0 where the fog hides it, and for the neutral armies, which nobody can eliminate."""
        return 0 if owner in _NO_PLAYER else self._players[owner]["territories"] or 0

    def _spite(self) -> dict[int, float]:
        """It grows with the bot's lead, and as a game drags on, so that no stand-off lasts."""
        position = self.position
        enemies = [
            player
            for seat, player in self._players.items()
            if (player["status"] == "playing" or player["stand_in"]) and seat not in position.allies
        ]
        rivalry = 1.0 if len({player["team"] for player in enemies}) == 1 else _RIVALRY
        ours = sum(position.armies) - sum(compress(position.armies, position.hostile))
        lead = ours / max(1, sum(compress(position.armies, self._rival)))
        usual = rivalry * max(1, lead) + self._overdue
        spite = dict.fromkeys(self._players, self._overdue)
        spite.update({UNSEEN: usual} | {player["seat"]: usual for player in enemies})
        # Neutral armies are only in the way, which counts once there are armies to spare.
        spite[NEUTRAL] = usual - rivalry
        if quarry := self._players[position.seat]["target"]:
            spite[quarry] = 2 * usual
        return spite

    def _elimination(self, victim: int) -> float:
        """In paranoia, it hands the game to whoever hunts the victim."""
        quarry = self._players[self.position.seat]["target"]
        if not quarry:
            return _ELIMINATION + _CARD * self._players[victim]["cards"]
        return _VICTORY if victim == quarry else -_VICTORY / (1 + self._overdue) ** 2

    @cached_property
    def _card(self) -> float:
        deck = self.position.view["deck"]
        if not deck or not deck["size"] or self.position.you["card_earned"]:
            return 0
        return max(_CARD, (deck["next_value"] or 0) / 3)

    @cached_property
    def _usual(self) -> Terms:
        return _terms(self.position.view["combat"]["usual"])

    @cached_property
    def _special(self) -> dict[int, Terms]:
        special = self.position.view["combat"]["special"]
        return {self.position.board.index[name]: _terms(each) for name, each in special.items()}


@lru_cache(maxsize=1024)
def _steps(size: int, bonus: int) -> list[float]:
    """What holding 0, 1, 2... of a continent's territories is worth over holding one fewer."""
    built = [_PROSPECT * (held / size) ** _STEEPNESS for held in range(size)]
    return [_BONUS_ARMY * bonus * (more - less) for less, more in pairwise([0, *built, 1])]


def _terms(shown: TermsView) -> Terms:
    return Terms(_dice(shown["attacker"]), _dice(shown["defender"]), shown["ties"])


def _dice(shown: DiceView) -> Dice:
    return Dice(shown["count"], shown["faces"], shown["lowest"])
