"""Shortens a cold start."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module


@contextmanager
def long_lived() -> Iterator[None]:
    """Pause the garbage collector, and keep what the block makes out of later collections.

    For what lasts as long as the process, which the collector would go through again and again.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def preload(*modules: str) -> None:
    with long_lived():
        for module in modules:
            import_module(module)
