"""A pool of threads on a Dask cluster, whose workers may join, leave or die.

Each task is sent to one chosen worker, because only a worker that has been checked and has
loaded the game may have it. All the talk with the cluster is on one event loop.
"""

import asyncio
import logging
import threading
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import AsyncExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from typing import TypeVar

from distributed import Client
from distributed.versions import VersionMismatchWarning

from wordtree.batch.cluster.remote import (
    NotStartedError,
    RemoteWorker,
    WorkerLostError,
    check_scheduler,
    roll_of,
    summary,
)
from wordtree.batch.memory import Memory
from wordtree.batch.pool import Pool, Work, WorkFailedError
from wordtree.errors import InputError, Note
from wordtree.model.game import Game
from wordtree.model.words import counted

T = TypeVar("T")

TRIES = 3  # The workers that one piece of work may lose.
CONNECT_SECONDS = 5
_SILENCE_SECONDS = 30  # A scheduler that is busy may be slow, but not this slow.
_CLOSE_SECONDS = 3
_ROLL_CALL_SECONDS = 0.5
_MEMORY_ADVICE = "If memory is short, raise Dask's --memory-limit or lower --memory"


@contextmanager
def open_cluster(address: str, game: Game, memory: Memory, tell: Note) -> Iterator[Pool]:
    """Connect to a scheduler. Each worker sizes its own memo by `memory`."""
    # Dask would log a traceback for each event that the cluster reports in a line.
    for name in ("distributed", "tornado", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    warnings.filterwarnings("ignore", category=VersionMismatchWarning)
    with closing(Cluster(address, game, memory, tell)) as cluster:
        cluster.start()
        yield cluster


@dataclass(order=True)
class _Seat:
    """Room on a worker for one group of openers. The seats of idle threads are taken first.

    Each worker has one spare seat, so that it has something to do while a result travels.
    """

    is_spare: bool
    worker: RemoteWorker = field(compare=False)


class Cluster:
    def __init__(self, address: str, game: Game, memory: Memory, tell: Note) -> None:
        self._address, self._game, self._memory, self._tell = address, game, memory, tell
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run_loop, name="cluster", daemon=True)
        self._connected, self._closing = threading.Event(), asyncio.Event()
        self._error: Exception | None = None
        self._workers: dict[str, RemoteWorker] = {}
        self._seats = asyncio.PriorityQueue[_Seat]()
        self._has_had_workers = False
        self._false_starts = 0  # Workers that were lost while they loaded the game.
        self._first_workers = set[str]()  # Those that joined before there were TRIES of them.

    # These four are called on the batch's thread.

    def start(self) -> None:
        self._thread.start()
        while not self._connected.wait(0.1):
            self.threads()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(_CLOSE_SECONDS)

    def threads(self) -> int:
        if self._error is not None:
            raise self._error
        workers = list(self._workers.values())  # The event loop may change them meanwhile.
        return sum(worker.threads for worker in workers if worker.is_ready)

    def submit(self, works: Sequence[Work[T]]) -> list[Future[T]]:
        turns = [(work, Future[T]()) for work in works]
        asyncio.run_coroutine_threadsafe(self._in_turn(turns), self._loop)
        return [future for _, future in turns]

    def _run_loop(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        connection = asyncio.create_task(self._stay_connected())
        await self._closing.wait()
        connection.cancel()
        await asyncio.wait([connection])

    async def _in_turn(self, turns: list[tuple[Work[T], Future[T]]]) -> None:
        """Do the works in order on one worker, and move to another if that one is lost.

        The last try has its worker to itself, so that the blame falls on the right opener.
        """
        worker: RemoteWorker | None = None
        for work, future in turns:
            deaths = 0
            while not future.done():
                worker = worker or (await self._seats.get()).worker
                try:
                    future.set_result(await worker.perform(work, alone=deaths == TRIES - 1))
                except NotStartedError:
                    worker = None
                except WorkerLostError:
                    lost, worker, deaths = worker.address, None, deaths + 1
                    if deaths == TRIES:
                        cause = f"{TRIES} workers died or paused on it, last {lost}"
                        future.set_exception(WorkFailedError(cause))
                except Exception as error:
                    future.set_exception(error)
        if worker and worker.is_ready:
            self._seats.put_nowait(_Seat(worker.load >= worker.threads, worker))

    async def _stay_connected(self) -> None:
        """Follow the cluster, and reconnect if the connection breaks, as when a laptop sleeps."""
        try:
            while True:
                async with AsyncExitStack() as stack:
                    client = await self._connect(stack)
                    with suppress(OSError):
                        await self._follow_workers(client)
                self._tell(f"warning: lost the scheduler at {self._address}. Connecting again")
        except Exception as error:
            self._error = error

    async def _connect(self, stack: AsyncExitStack) -> Client:
        try:
            client = Client(
                self._address, timeout=CONNECT_SECONDS, asynchronous=True, set_as_default=False
            )
            stack.push_async_callback(self._disconnect, client)
            await asyncio.wait_for(client, CONNECT_SECONDS + 1)
        except Exception as error:  # Dask has no one error for a bad address or certificate.
            raise InputError(
                f"can't reach a scheduler at {self._address}: {_why_unreachable(error)}"
            ) from None
        return client

    async def _disconnect(self, client: Client) -> None:
        for address in list(self._workers):
            self._workers.pop(address).dismiss()
        with suppress(OSError):
            await asyncio.wait_for(client.close(), _CLOSE_SECONDS)

    async def _follow_workers(self, client: Client) -> None:
        await asyncio.wait_for(check_scheduler(client), _SILENCE_SECONDS)
        self._connected.set()
        was_empty = False
        while True:
            present, paused = await asyncio.wait_for(roll_of(client), _SILENCE_SECONDS)
            if client.status != "running":
                return
            self._call_roll(client, present, paused)
            if not present and not was_empty:
                self._tell(f"Waiting for workers to join {self._address}.")
            was_empty = not present
            await asyncio.sleep(_ROLL_CALL_SECONDS)

    def _call_roll(self, client: Client, present: dict[str, int], paused: set[str]) -> None:
        """Admit new workers, and dismiss those that left or paused. A paused one frees its memo."""
        for address, worker in list(self._workers.items()):
            if address not in present or worker.is_gone:
                self._workers.pop(address).dismiss()
                early = not (worker.is_admitted or worker.refusal)
                self._false_starts += early
                if address in paused:
                    self._tell(f"warning: worker {address} is paused or closing. {_MEMORY_ADVICE}")
                else:
                    when = " before it had loaded the game" if early else ""
                    self._tell(f"Worker {address} has left{when}.")
        for address in present.keys() - self._workers.keys():
            self._workers[address] = RemoteWorker(client, address, present[address])
            self._workers[address].admit(self._game, self._memory, self._on_admission)
            if self._false_starts < TRIES:
                self._first_workers.add(address)
        if not self._has_had_workers:
            self._check_start()

    def _check_start(self) -> None:
        """Give up if no worker can load the game. Dask itself would restart them for ever."""
        loading = {address for address, worker in self._workers.items() if not worker.refusal}
        if self._workers and not loading:
            raise InputError(f"every worker of {self._address} was refused")
        if self._false_starts >= TRIES and not loading & self._first_workers:
            raise InputError(
                f"the workers of {self._address} keep stopping while they load the game. "
                f"{_MEMORY_ADVICE}"
            )

    def _on_admission(self, worker: RemoteWorker) -> None:
        if worker.refusal:
            self._tell(f"warning: worker {worker.address} is refused: {worker.refusal}")
            return
        threads = counted(worker.threads, "thread")
        self._tell(f"Worker {worker.address} has joined, with {threads}.")
        self._has_had_workers = True
        for is_spare in [False] * worker.threads + [True]:
            self._seats.put_nowait(_Seat(is_spare, worker))


def _why_unreachable(error: BaseException) -> str:
    """Return the first cause in words. Dask's own message is always that the time ran out."""
    while cause := error.__cause__:
        error = cause
    if isinstance(error, TimeoutError | asyncio.CancelledError):
        return f"no answer in {CONNECT_SECONDS} seconds"
    if isinstance(error, FileNotFoundError) or "ssl_context" in str(error):
        return "Dask's settings must name the TLS certificate and key files: see docs/batch.md"
    return error.strerror if isinstance(error, OSError) and error.strerror else summary(error)
