"""One module for each kind of item: its keys, its shape, its format, its reads and its writes.

A write that may have to share a transaction is returned as a value. The use case says what a
failed condition means, with `or_else`, and makes it with `run` or `transact`.
"""

from hegemon_service.platform.aws import is_transient
from hegemon_service.platform.dynamodb import (
    ConditionFailed,
    Contended,
    NewerFormat,
    Write,
    run,
    run_unless_down,
    transact,
)

__all__ = [
    "ConditionFailed",
    "Contended",
    "NewerFormat",
    "Write",
    "is_transient",
    "run",
    "run_unless_down",
    "transact",
]
