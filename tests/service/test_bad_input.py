"""Bad input gets a problem that names the cause, and changes nothing."""

import pytest

from hegemon_service.common.paging import write_cursor
from tests.service.moves import refused
from tests.support.players import expect

BODIES = [
    ("deploy", b'{"placements": ', 400, "not valid JSON"),
    ("deploy", b"\xff\xfe{}", 400, "not valid JSON"),
    ("deploy", b"[" * 30_000, 400, "recursion limit"),
    ("deploy", b'{"placements": {"\\ud800": 1}}', 400, "not valid JSON"),
    ("deploy", b'{"placements": {"peru": 1' + b"0" * 5000 + b"}}", 400, "number out of range"),
    ("deploy", b"[]", 422, "should be an object"),
    ("deploy", b"null", 422, "should be an object"),
    ("deploy", b"", 422, "placements: Field required"),
    ("deploy", b'{"placements": {"peru": "1"}}', 422, "placements.peru"),
    ("deploy", b'{"placements": {"peru": 1.5}}', 422, "placements.peru"),
    ("deploy", b'{"placements": {"peru": true}}', 422, "placements.peru"),
    ("deploy", b'{"placements": {"peru": NaN}}', 422, "placements.peru"),
    ("deploy", b'{"placements": {"peru": -1}}', 422, "placements.peru"),
    ("deploy", b'{"placements": {"peru": 100000000000000000000}}', 422, "placements.peru"),
    ("deploy", b'{"placements": {"atlantis": 1}}', 422, "atlantis"),
    ("deploy", b'{"placements": {"\\u0000": 1}}', 422, "territory"),
    ("deploy", b'{"placements": {}, "colour": 1}', 422, "Unknown field 'colour'"),
    ("deploy", b'{"placements": {}}' + b" " * 65_536, 413, "64 KB"),
    ("attack", b'{"source": "peru", "target": "brazil"}', 422, "from: Field required"),
    ("attack", b'{"from": "peru", "to": "brazil", "source": "x"}', 422, "Unknown field 'source'"),
    ("attack", b'{"from": "peru", "to": "brazil", "reserve": 0}', 422, "reserve"),
    ("trade", b'{"cards": [1, 2]}', 422, "cards"),
    ("fortify", b'{"from": "a", "to": "b", "armies": 1, "characters": ["imp"]}', 422, "characters"),
    ("vote", b'{"motion": "adjourn"}', 422, "motion"),
    ("forfeit", b'{"round": 1}', 422, "Unknown field 'round'"),
]


def snapshot(stack):
    return [stack.items(table) for table in ("GamesTable", "LogTable")]


def test_a_bad_body_is_refused_by_its_cause(stack, duel):
    ada, _, game = duel
    ada.do(game, "begin")
    before = snapshot(stack)
    for action, content, status, cause in BODIES:
        answer = ada.post(
            f"/games/{game}/{action}", content=content, headers={"Idempotency-Key": "k"}
        )
        assert answer.headers["content-type"] == "application/problem+json"
        assert cause in expect(answer, status)["detail"], content[:80]
    assert snapshot(stack) == before


@pytest.mark.parametrize("content", [b"", b"{}", b" \r\n", b"\xef\xbb\xbf{}"])
def test_an_empty_body_comes_in_many_forms(duel, content):
    expect(duel.ada.post(f"/games/{duel.game}/begin", content=content))


def test_a_bad_new_game_is_refused_by_its_cause(stack):
    ada = stack.sign_up("ada")
    for body, causes in [
        ({"seats": 1}, ["seats"]),
        ({"seats": 7}, ["seats"]),
        ({"seats": 2, "map": "mars"}, ["mars"]),
        ({"seats": 2, "options": {"weather": True}}, ["options.weather"]),
        ({"seats": 2, "options": {"fog": "yes"}}, ["options.fog"]),
        ({"seats": 2, "options": {"timezone": "../../etc/passwd"}}, ["options.timezone"]),
        (
            {"seats": 2, "options": {"masa": True, "starting_armies": 1}},
            ["masa", "starting_armies"],
        ),
        ({"seats": 4, "options": {"paranoia": "open", "team_size": 2}}, ["paranoia", "team_size"]),
        (
            {"seats": 3, "options": {"paranoia": "open", "cutthroat": True}},
            ["paranoia", "cutthroat"],
        ),
        ({"seats": 5, "options": {"team_size": 2}}, ["team_size", "seats"]),
    ]:
        detail = expect(ada.post("/games", body), 422)["detail"]
        assert all(cause in detail for cause in causes), detail
    assert snapshot(stack) == [[], []]


def test_a_strange_id_is_not_found(duel):
    for strange in ["nope", "%00", "%F0%9F%8E%B2", "%ED%A0%80", "a%22b", "%23", "x" * 3000]:
        refused(duel.ada.get(f"/games/{strange}"), 404, "not_found")
        refused(duel.ada.get(f"/maps/{strange}"), 404, "not_found")
        refused(duel.ada.post(f"/games/{strange}/begin"), 404, "not_found")


def test_a_strange_cursor_is_refused(duel):
    cursors = [
        "!",
        "é",
        "AAAA",
        "A" * 5000,
        write_cursor(10**40),
        write_cursor(1, ""),
        write_cursor(""),
    ]
    for path in ("/games", "/me/games", "/maps", f"/games/{duel.game}/log"):
        for cursor in cursors:
            refused(duel.ada.get(path, params={"cursor": cursor}), 400, "invalid_cursor")


def test_a_strange_query_is_refused_by_name(duel):
    ada, _, game = duel
    for path, name, value in [
        ("/games", "limit", "0"),
        ("/games", "limit", "many"),
        ("/games", "sort", "name"),
        (f"/games/{game}", "version", "-1"),
        (f"/games/{game}", "version", "9" * 50),
        (f"/games/{game}/log", "after", "1.5"),
    ]:
        assert name in refused(ada.get(path, params={name: value}), 422, "invalid_request")
    refused(ada.get(f"/games/{game}?version=3"), 404, "not_found")
    assert expect(ada.get(f"/games/{game}/log?after=99")) == {"items": [], "next": None}


def test_a_failure_is_a_problem_that_gives_nothing_away(stack, duel):
    with stack.failing("BatchGetItem", RuntimeError("the secret plans")):
        detail = refused(duel.ada.act(duel.game, "begin"), 500, "internal_error")
    [failure] = [line for line in stack.logs if line["level"] == "ERROR"]
    assert failure["correlation_id"] in detail
    assert "secret" not in detail
    assert stack.metric("ServerErrors") == [1]
