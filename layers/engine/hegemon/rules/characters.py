"""Buying, moving and losing characters. Owns `characters`."""

from collections.abc import Callable, Sequence

from hegemon.commands import Recruit
from hegemon.draft import Draft
from hegemon.options import KINDS, Kind
from hegemon.refusals import Malformed, Refusal, RefusalCode, quoted
from hegemon.rules import checks
from hegemon.state import Character, Player, State

COST = 4


def kinds_at(game: State, place: int) -> frozenset[Kind]:
    """What acts on a territory, whoever owns it."""
    return frozenset([figure.kind for figure in game.characters if figure.place == place])


def flies(game: State, place: int) -> bool:
    """Whether attacks and fortify moves from here need no border."""
    return bool(game.characters) and "wings" in kinds_at(game, place)


def own_at(game: State, seat: int, place: int) -> list[Kind]:
    return [kind for kind, owner, at in game.characters if owner == seat and at == place]


def recruitable(game: State, seat: int) -> list[Kind]:
    owned = {figure.kind for figure in game.characters if figure.seat == seat}
    return [kind for kind in game.options.characters if kind not in owned]


def recruiting_places(game: State, seat: int) -> list[int]:
    return [place for place in game.held_by(seat) if game.armies[place] > COST]


def recruitable_kind(game: State, seat: int, name: str) -> Kind:
    kind = _kind(name)
    if kind not in game.options.characters:
        raise Refusal(RefusalCode.CHARACTER_NOT_ALLOWED, f"This game is played without {kind}.")
    if kind not in recruitable(game, seat):
        raise Refusal(RefusalCode.CHARACTER_EXISTS, f"You already have your {kind}.")
    return kind


def recruit(draft: Draft, player: Player, command: Recruit) -> None:
    place = checks.place_of(draft, command.territory)
    kind = recruitable_kind(draft, player.seat, command.kind)
    checks.require_own(draft, player.seat, place)
    checks.require_spare(draft, place, COST)
    draft.add_armies({place: -COST})
    # Sorted, so that their order tells nobody when each was bought.
    draft.characters = tuple(sorted((*draft.characters, Character(kind, player.seat, place))))
    draft.record(
        "recruited",
        {"seat": player.seat, "kind": kind, "territory": command.territory, "armies": COST},
    )


def chosen(game: State, seat: int, place: int, names: Sequence[str]) -> list[Kind]:
    """The characters that a command takes along, which must be the player's own, and there."""
    return among(game, own_at(game, seat, place), place, names) if names else []


def among(game: State, present: Sequence[Kind], place: int, names: Sequence[str]) -> list[Kind]:
    kinds = sorted({_kind(name) for name in names})
    for kind in kinds:
        if kind not in present:
            raise Refusal(
                RefusalCode.CHARACTER_NOT_THERE,
                f"You have no {kind} in {checks.name_of(game, place)}.",
            )
    return kinds


def move(draft: Draft, seat: int, kinds: list[Kind], target: int) -> None:
    if kinds:
        draft.characters = tuple(
            figure._replace(place=target)
            if figure.seat == seat and figure.kind in kinds
            else figure
            for figure in draft.characters
        )


def kill(draft: Draft, doomed: Callable[[Character], bool]) -> None:
    for figure in filter(doomed, draft.characters):
        draft.characters = tuple(other for other in draft.characters if other != figure)
        draft.record(
            "character_lost",
            {"seat": figure.seat, "kind": figure.kind, "territory": draft.id_of(figure.place)},
        )


def _kind(name: str) -> Kind:
    for kind in KINDS:
        if kind == name:
            return kind
    raise Malformed(
        RefusalCode.INVALID_VALUE,
        f"{quoted(name)} is no character. There are {', '.join(KINDS)}.",
    )
