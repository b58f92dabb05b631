"""Preloaded into a Dask worker, to give it the fault that `MISCHIEF` names.

It tells the test what is happening by making files in the folder `SIGNS`.
"""

import os
from itertools import count
from pathlib import Path

import wordtree
from tests.batch.batches import wait_until
from wordtree.batch import pool, schedule
from wordtree.batch.cluster import worker
from wordtree.errors import StoppedError

search_for, calls = pool.Attempt.__call__, count(1)


def sign(name):
    return Path(os.environ["SIGNS"], name)


def victim(attempt, search):
    """Hold the fifth opener until the test kills this worker."""
    if next(calls) == 5:
        sign("holding").touch()
        wait_until(lambda: False)
    return search_for(attempt, search)


def survivor(attempt, search):
    """Leave the victim its share, and put one opener off to a later round."""
    if attempt.effort == schedule.FIRST_EFFORT and not sign("put-off").exists():
        sign("put-off").touch()
        raise StoppedError
    if next(calls) == 5:
        wait_until(sign("holding").exists)
    return search_for(attempt, search)


def poisoned(attempt, search):
    """CLIMB kills the worker, and each time but the last takes SNORE's search with it."""
    deaths = len(list(sign("").glob("death-*")))
    if attempt.opener == "snore" and deaths < 2:
        sign(f"snore-{deaths}").touch()
        wait_until(lambda: False)
    if attempt.opener == "climb":
        wait_until(lambda: deaths >= 2 or sign(f"snore-{deaths}").exists())
        sign(f"death-{deaths}").touch()
        os._exit(1)
    if attempt.opener == "batch":
        raise MemoryError
    return search_for(attempt, search)


def endless(attempt, search):
    sign("searching").touch()
    try:
        while True:
            search_for(attempt, search)
    except StoppedError:
        sign("stopped").touch()
        raise


def dask_setup(_):
    match os.environ["MISCHIEF"]:
        case "old":
            wordtree.__version__ = "0.0.1"
        case "edited":
            worker.SOURCE_DIGEST = "other"
        case name:
            pool.Attempt.__call__ = globals()[name]
