"""Which requests may run now. The rest wait on the event loop, where they hold no thread that a move needs."""

from asyncio import Semaphore
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from ...tables.refusals import Busy

HEAVY_JOBS = 16  # Arriving, waiting, running or being sent. One runs at a time.
HEAVY_JOBS_FROM_AN_ADDRESS = 8
# How many requests run at once. Python runs one thread at a time, so more would only slow everyone else.
AT_A_TABLE = 2
AT_TABLES_FROM_AN_ADDRESS = 8
ELSEWHERE_FROM_AN_ADDRESS = 2


class Turns:
    """Used only on the event loop."""

    def __init__(self) -> None:
        self._heavy_jobs: list[str] = []  # The address of each.
        self._queues: WeakValueDictionary[tuple[str, str], Semaphore] = WeakValueDictionary()

    @contextmanager
    def place_for_heavy_job(self, address: str) -> Iterator[None]:
        jobs = self._heavy_jobs
        if len(jobs) >= HEAVY_JOBS or jobs.count(address) >= HEAVY_JOBS_FROM_AN_ADDRESS:
            raise Busy
        jobs.append(address)
        try:
            yield
        finally:
            jobs.remove(address)

    def queues_for(self, address: str, table_id: str | None, *, is_heavy: bool) -> list[Semaphore]:
        """To be joined in this order. Each lasts only while a request has it."""
        if is_heavy:
            sizes = {("heavy", ""): 1}
        elif table_id:
            sizes = {("table", table_id): AT_A_TABLE, ("tables", address): AT_TABLES_FROM_AN_ADDRESS}
        else:
            sizes = {("elsewhere", address): ELSEWHERE_FROM_AN_ADDRESS}
        return [self._queues.setdefault(key, Semaphore(size)) for key, size in sizes.items()]
