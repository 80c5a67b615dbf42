"""Describing the same JSON more exactly is no break, and it hides none."""

import pytest

from tests.compatibility.api_breaks import breaks

TEXT, NUMBER = {"type": "string"}, {"type": "integer"}
TIME = TEXT | {"format": "date-time"}


def one_of(*members):
    return TEXT | {"enum": list(members)}


def record(required=(), **fields):
    return {"type": "object", "properties": fields, "required": list(required)}


def event(tag, **fields):
    return record(["type", *fields], type=TEXT | {"const": tag}, **fields)


def union(*members):
    return {"oneOf": list(members), "discriminator": {"propertyName": "type"}}


def open_enumeration(*members):
    return {"anyOf": [one_of(*members), TEXT]}


def complaints(old, new, sent=False):
    def document(schema):
        content = {"content": {"application/json": {"schema": schema}}}
        part = {"requestBody": content} if sent else {"responses": {"200": content}}
        operation = {"operationId": "it", "parameters": [], "responses": {}} | part
        return {"servers": [], "security": [], "paths": {"/": {"post": operation}}}

    return "\n".join(breaks(document(old), document(new)))


KINDS = one_of("hero", "spy")
FLAT = record(["type"], type=one_of("fought", "hired"), armies=NUMBER, kind=KINDS, seat=NUMBER)
FOUGHT, HIRED = event("fought", armies=NUMBER, seat=NUMBER), event("hired", kind=KINDS, seat=NUMBER)
TAGGED = union(FOUGHT, HIRED)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (TEXT, TIME),
        (TEXT, one_of("a")),
        (TEXT, open_enumeration("a")),
        (open_enumeration("a"), open_enumeration("a", "b")),
        ({"type": "object"}, record(["seat"], seat=NUMBER)),
        (FLAT, TAGGED),
        (FLAT, union(FOUGHT, HIRED, event("rained", inches=NUMBER))),
        (TAGGED, union(HIRED, FOUGHT, event("rained", armies=TEXT))),
        (TAGGED, union(FOUGHT, event("hired", kind=KINDS, seat=NUMBER, cost=NUMBER))),
    ],
)
def test_an_answer_may_be_described_more_exactly(old, new):
    assert complaints(old, new) == ""


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (TIME, TEXT, "another format"),
        (TIME, TEXT | {"format": "date"}, "another format"),
        (one_of("a"), open_enumeration("a"), "no longer an enumeration"),
        (open_enumeration("a", "b"), open_enumeration("a"), "has lost 'b'"),
        (FLAT, union(FOUGHT, event("paid", kind=KINDS)), "type has lost 'hired'"),
        (FLAT, union(FOUGHT, event("hired", seat=NUMBER)), "kind is gone"),
        (FLAT, union(FOUGHT, event("hired", kind=one_of("spy"))), "kind has lost 'hero'"),
        (FLAT, union(FOUGHT, event("hired", kind=KINDS, seat=TEXT)), "seat may now be string"),
        (FLAT | {"required": ["type", "armies"]}, TAGGED, "armies may now be missing"),
        (TAGGED, union(FOUGHT), "has lost 'hired'"),
        (TAGGED, union(FOUGHT, event("hired", kind=KINDS)), "seat is gone"),
        (TAGGED, FLAT, "may now be missing"),
    ],
)
def test_a_break_in_an_answer_is_still_found(old, new, complaint):
    assert complaint in complaints(old, new)


@pytest.mark.parametrize("value", [1, None])
def test_a_default_may_be_stated_under_either_keyword(value):
    plain, extended = NUMBER | {"default": value}, NUMBER | {"x-default": value}
    assert complaints(plain, extended, sent=True) == complaints(extended, plain, sent=True) == ""


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (NUMBER | {"default": 1}, NUMBER | {"x-default": 2}, "another default"),
        (NUMBER | {"x-default": 1}, NUMBER | {"x-default": 2}, "another default"),
        (NUMBER | {"x-default": 1}, NUMBER, "another default"),
        (NUMBER | {"default": None}, NUMBER | {"x-default": 0}, "another default"),
        (TEXT, TIME, "another format"),
        (TEXT, one_of("a"), "has lost"),
        (FLAT, TAGGED, "is gone"),
    ],
)
def test_what_is_exact_in_an_answer_is_a_break_in_a_request(old, new, complaint):
    assert complaint in complaints(old, new, sent=True)
