"""What client generators need of the document. `make check-clients` runs the generators."""

import re

from tests.compatibility.answers import document
from tests.support.translated import ROOT

SCHEMAS = document()["components"]["schemas"]
FIELDS = {
    f"{name}.{key}": field
    for name, schema in SCHEMAS.items()
    for key, field in schema.get("properties", {}).items()
}


def test_no_two_schemas_share_a_title():
    titles = [schema.get("title", name) for name, schema in SCHEMAS.items()]
    assert len(set(titles)) == len(titles)


def test_a_default_is_stated_but_not_under_the_keyword_that_makes_a_field_required():
    assert not [name for name, field in FIELDS.items() if "default" in field]
    assert FIELDS["AttackBody.reserve"]["x-default"] == 1
    assert FIELDS["AttackBody.reserve"]["description"].endswith("By default `1`.")


def test_every_time_is_a_date_time():
    times = [name for name in FIELDS if re.search(r"[._](at|now|joined)$", name)]
    times += ["GameView.deadline", "GameSummary.deadline"]
    assert [name for name in times if "date-time" not in str(FIELDS[name])] == []


def test_events_and_frames_are_tagged_unions():
    for name in ("GameEvent", "Frame"):
        assert SCHEMAS[name]["discriminator"]["propertyName"] == "type"


def test_the_guide_explains_exactly_the_document_s_error_codes():
    guide = (ROOT / "docs/clients.md").read_text()
    explained = re.findall(r"^\| `(\w+)` \| \d{3} ", guide, re.M)
    assert sorted(explained) == SCHEMAS["ErrorCode"]["enum"]
