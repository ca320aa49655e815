"""Reading rules and following odds make many objects and next to no garbage, so searching for it mostly wastes time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

SELDOM = 100_000  # objects made between searches


@contextmanager
def seldom_collected() -> Iterator[None]:
    usual = gc.get_threshold()
    if not 0 < usual[0] < SELDOM:
        yield
        return
    gc.set_threshold(SELDOM)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
