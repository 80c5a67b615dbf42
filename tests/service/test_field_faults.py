"""A validation error lists its fields for programs, and never repeats a value."""

import pytest

from tests.compatibility.answers import misfits

SECRET = "hunter2-secret"


@pytest.mark.parametrize(
    ("path", "body", "faults"),
    [
        ("/games", {}, [("seats", "missing", None)]),
        ("/games", [SECRET], [("", "type", None)]),
        ("/games", {"seats": SECRET}, [("seats", "type", None)]),
        (
            "/games",
            {"seats": 1, "map": SECRET * 9},
            [("seats", "range", {"minimum": 2}), ("map", "length", {"max_length": 100})],
        ),
        ("/games", {"seats": 2, "speed": SECRET}, [("speed", "unknown", None)]),
        ("/games", {"seats": 2, "options": {"mist": SECRET}}, [("options.mist", "unknown", None)]),
        ("/games", {"seats": 2, "options": {"ties": SECRET}}, [("options.ties", "choice", None)]),
        ("/games/any/trade", {"cards": [1, 2, SECRET]}, [("cards.2", "type", None)]),
        ("/accounts", {"name": f"{SECRET} !", "password": SECRET}, [("name", "invalid", None)]),
        ("/games?limit=1001", None, [("limit", "range", {"maximum": 1000})]),
        (f"/games?limit={SECRET}", None, [("limit", "type", None)]),
    ],
)
def test_each_fault_has_its_field_kind_and_limits(stack, path, body, faults):
    answer = stack.sign_up("ada").request("GET" if body is None else "POST", path, body)
    listed = answer.json()["fields"]
    assert [(each["field"], each["kind"], each.get("limits")) for each in listed] == faults
    assert {each["source"] for each in listed} == {"query" if body is None else "body"}
    assert answer.json()["detail"] == " ".join(each["detail"] for each in listed)
    assert SECRET not in answer.text
    assert misfits(answer) == []


def test_the_list_is_bounded(stack):
    answer = stack.sign_up("ada").post("/games", {f"field{n}": 0 for n in range(1000)})
    assert len(answer.json()["fields"]) == 50
