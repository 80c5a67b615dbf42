"""The guides say what the code does."""

import re
from pathlib import Path
from typing import get_args

from hegemon import RefusalCode
from hegemon_service.common.problems import Code
from hegemon_service.common.rate_limits import Limit
from hegemon_service.talk.messages import Undelivered

DOCS = Path(__file__).parents[2] / "docs"


def test_the_client_guide_lists_every_error_code_and_no_other():
    guide = (DOCS / "clients.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (\d{3}) \|", guide, re.MULTILINE)
    assert sorted(code for code, _ in rows) == sorted([*(code.text for code in Code), *RefusalCode])
    assert {(code.text, str(code.status)) for code in Code} <= set(rows)
    assert all(f"`{code}`" in guide for code in get_args(Undelivered))


def test_the_site_guide_states_every_rate_limit():
    guide = (DOCS / "site.md").read_text(encoding="utf-8")
    windows = {60: "minute", 300: "5 minutes", 3600: "hour"}
    stated = re.findall(r"^\| (.+) \| (\d+) \| (.+) \| an \w+ \|$", guide, re.MULTILINE)
    assert stated == [
        (limit.what.capitalize(), str(limit.most), windows[limit.seconds]) for limit in Limit
    ]
