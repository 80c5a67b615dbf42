"""A client that was written for a release keeps working."""

import copy
import json

import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator

from tests.compatibility.answers import document, misfits
from tests.compatibility.api_breaks import breaks
from tests.compatibility.record import PUBLISHED, as_text, releases


def test_the_published_document_is_the_one_that_the_handlers_generate():
    is_fresh = PUBLISHED.read_text(encoding="utf-8") == as_text(document())
    assert is_fresh, "docs/openapi.json is out of date: run `make openapi`"


def test_the_document_is_valid_openapi():
    OpenAPIV31SpecValidator(document()).validate()


@pytest.mark.parametrize("release", releases(), ids=lambda folder: folder.name)
def test_nothing_breaks_a_client_of(release):
    assert breaks(json.loads((release / "openapi.json").read_text()), document()) == []


GONE = object()
ATTACK = "paths|/games/{game_id}/attack|post"
LOG = "paths|/games/{game_id}/log|get"
BODY = "components|schemas|AttackBody"
VIEW = "components|schemas|GameView"
OPTIONS = "components|schemas|Options"
NEW_PARAMETER = {"name": "q", "in": "query", "schema": {"type": "string"}}


def changed(place, value):
    """The document with one value set, removed, or passed through a function."""
    holder = edited = copy.deepcopy(document())
    *steps, last = place.split("|")
    for step in steps:
        holder = holder[step]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value(holder[last]) if callable(value) else value
    return edited


@pytest.mark.parametrize(
    ("place", "value", "complaint"),
    [
        (ATTACK, GONE, "POST /games/{game_id}/attack: is gone"),
        (f"{ATTACK}|operationId", "strike", "another operationId"),
        (f"{ATTACK}|responses|200", GONE, "no longer answers 200"),
        (f"{ATTACK}|responses|202", {}, "may now answer 202"),
        (f"{ATTACK}|responses|304", {}, "may now answer 304"),
        (f"{ATTACK}|parameters", lambda old: old[:1], "header If-Match is gone"),
        (f"{LOG}|parameters", lambda old: [*old, NEW_PARAMETER | {"required": True}], "required"),
        ("paths|/maps|get|security", GONE, "needs other credentials"),
        ("servers", [{"url": "/v2"}], "base path"),
        (f"{BODY}|properties|massive", GONE, "massive is gone"),
        (f"{BODY}|properties|massive|x-default", True, "massive has another default"),
        (f"{BODY}|properties|reserve|maximum", 10, "reserve has another maximum"),
        (f"{BODY}|properties|reserve|minimum", 2, "reserve has another minimum"),
        (f"{BODY}|properties|to|pattern", "^[a-z]+$", "to has another pattern"),
        (f"{BODY}|properties|to|enum", ["peru"], "to has lost"),
        (f"{BODY}|properties|round", {"type": "integer"}, "round no longer takes null"),
        (f"{BODY}|required", lambda old: [*old, "reserve"], "reserve is now required"),
        (f"{OPTIONS}|properties|ties|enum", ["defender"], "ties has lost 'bloodlust'"),
        (f"{VIEW}|properties|lock", GONE, "lock is gone"),
        (f"{VIEW}|properties|version|type", "number", "version may now be number"),
        (f"{VIEW}|properties|round|type", ["integer", "null"], "round may now be null"),
        (f"{VIEW}|properties|winners|items", {"type": "string"}, "winners[] may now be string"),
        (f"{VIEW}|required", lambda old: [n for n in old if n != "now"], "now may now be missing"),
        ("components|schemas|TerritoryView|properties|armies", GONE, "territories[].armies"),
        ("components|schemas|ProblemDetails|properties|code", GONE, "code is gone"),
    ],
)
def test_a_break_is_found(place, value, complaint):
    assert any(complaint in line for line in breaks(document(), changed(place, value)))


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("paths|/new", {"get": {}}),
        (f"{LOG}|parameters", lambda old: [*old, NEW_PARAMETER]),
        (f"{BODY}|properties|feint", {"type": "boolean"}),
        (f"{BODY}|properties|reserve|maximum", GONE),
        (f"{BODY}|required", ["from"]),
        (f"{OPTIONS}|properties|ties|enum", lambda old: [*old, "coin"]),
        (f"{VIEW}|properties|weather", {"type": "string"}),
        (f"{VIEW}|properties|deadline", {"type": "string", "format": "date-time"}),
    ],
)
def test_an_addition_is_no_break(place, value):
    assert breaks(document(), changed(place, value)) == []


def test_an_answer_that_differs_from_its_schema_is_found(stack):
    answer = stack.sign_up("ada").get("/me")
    assert misfits(answer) == []
    for wrong in ({"rating": "high"}, {"undocumented": 1}):
        content = answer.json() | wrong
        assert misfits(type(answer)(200, json=content, request=answer.request))
