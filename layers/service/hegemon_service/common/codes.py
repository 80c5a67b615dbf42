"""Codes that a person types in. Only their hashes are stored."""

import hashlib

from hegemon_service.common.problems import Code, Problem


def in_groups(letters: str) -> str:
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))


def digest(typed: str) -> str:
    """Letter case, spaces and hyphens make no difference."""
    letters = "".join(typed.lower().replace("-", " ").split())
    return hashlib.sha256(letters.encode()).hexdigest()


def wrong_code() -> Problem:
    return Problem(Code.WRONG_CODE, "The code is wrong, used or expired.")
