"""Proof that this process has the libraries as they ship."""

import sys
from types import FunctionType

import botocore.handlers

from tests.support.translated import ROOT

_LIBRARIES = ("aws_lambda_powertools", "boto3", "botocore", "moto", "pydantic")
_OUR_FOLDERS = tuple(str(ROOT / folder) for folder in ("cli", "functions", "layers", "tests"))
_OUR_PACKAGES = ("hegemon", "tests.")
GUARD = "botocore.handlers.BUILTIN_HANDLERS before-send"


def our_patches():
    """The places in the libraries' modules, classes and hooks that hold code of this project."""
    found = {
        f"botocore.handlers.BUILTIN_HANDLERS {event}"
        for event, handler, *_ in botocore.handlers.BUILTIN_HANDLERS
        if _is_ours(handler)
    }
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in _LIBRARIES:
            owners = {name: module} | {
                f"{name}.{key}": value
                for key, value in vars(module).items()
                if issubclass(type(value), type) and value.__module__ == name
            }
            for place, owner in owners.items():
                found |= {f"{place}.{key}" for key, value in vars(owner).items() if _is_ours(value)}
    return found


def _is_ours(value):
    if type(value) in (classmethod, staticmethod):
        value = value.__func__
    if type(value) is FunctionType:  # `functools.wraps` disguises all but the code
        return value.__code__.co_filename.startswith(_OUR_FOLDERS)
    kind = value if issubclass(type(value), type) else type(value)
    is_code = callable(value) or hasattr(kind, "__get__")  # Powertools keeps our last context
    return is_code and str(kind.__module__).startswith(_OUR_PACKAGES)


def test_the_libraries_hold_nothing_of_ours_but_the_guard_against_the_network(aws):
    assert our_patches() == {GUARD}


def test_no_module_that_patches_or_stands_in_for_a_store_is_loaded(aws):
    names = "stack interception services.dynamodb services.evaluator services.interpreter"
    assert not {f"hegemon_cli.local.{name}" for name in names.split()} & sys.modules.keys()
