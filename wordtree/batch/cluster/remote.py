"""One Dask worker, as the client sees it. Its own side is in `worker.py`."""

import asyncio
import secrets
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any, Self, TypeVar

from distributed import Client, KilledWorker
from distributed.client import FutureCancelledError

from wordtree.batch.cluster.worker import SOURCE_DIGEST, NoEngineError, perform, start_engine
from wordtree.batch.memory import Memory
from wordtree.batch.pool import Work, WorkFailedError
from wordtree.errors import InputError, StoppedError
from wordtree.model.game import Game

T = TypeVar("T")

_VERSION, _SOURCE_DIGEST = "wordtree:__version__", "wordtree.batch.cluster.worker:SOURCE_DIGEST"
_LONGEST_SUMMARY = 200


class WorkerLostError(Exception):
    """The worker died or left before it answered."""


class NotStartedError(Exception):
    """The worker was gone before the work's turn came."""


def summary(error: BaseException) -> str:
    text = " ".join(str(error).split())[:_LONGEST_SUMMARY]
    return text or type(error).__name__


async def check_scheduler(client: Client) -> None:
    """Refuse a scheduler that lacks wordtree, which it needs in order to unpickle each task."""
    try:
        await client.run_on_scheduler(resolve_name, _SOURCE_DIGEST)
    except (ImportError, AttributeError):
        version = resolve_name(_VERSION)
        raise InputError(f"the scheduler needs wordtree {version} too: install it there") from None


async def roll_of(client: Client) -> tuple[dict[str, int], set[str]]:
    """Return the threads of each worker that takes work, and the workers that take none."""
    if (scheduler := client.scheduler) is None:
        raise ConnectionError
    running = await scheduler.ncores_running()
    return running, set(await client.nthreads()) - running.keys()


class RemoteWorker:
    def __init__(self, client: Client, address: str, threads: int) -> None:
        self.address, self.threads = address, threads
        self.is_admitted, self.refusal = False, ""
        self._client, self._key = client, f"engine-{secrets.token_hex(16)}"
        self._engine: Any = None  # A Dask future. The worker keeps its engine while this lives.
        self._gone = asyncio.get_running_loop().create_future()
        self._gate, self._running = asyncio.Lock(), set[asyncio.Task[Any]]()

    @property
    def is_gone(self) -> bool:
        return self._gone.done()

    @property
    def is_ready(self) -> bool:
        return self.is_admitted and not self.is_gone

    @property
    def load(self) -> int:
        return len(self._running)

    def admit(self, game: Game, memory: Memory, then: Callable[[Self], None]) -> None:
        """Check its version and load the game in the background. Call `then` unless it is lost."""

        async def admission() -> None:
            try:
                await self._check_version()
                arguments = self._key, game, memory, SOURCE_DIGEST
                self._engine = self._submit(start_engine, *arguments, key=self._key)
                await self._result(self._engine)
                self.is_admitted = True
            except (WorkerLostError, OSError):
                self.dismiss()
            except Exception as error:
                self.refusal = summary(error)
            if not self.is_gone:
                then(self)

        self._admission = asyncio.create_task(admission())

    def dismiss(self) -> None:
        if not self.is_gone:
            self._gone.set_result(None)
        if self._engine is not None:
            self._engine.release()

    async def perform(self, work: Work[T], alone: bool) -> T:
        async with self._gate:
            if alone and self._running:
                await asyncio.wait(self._running)
            task = asyncio.create_task(self._perform(work))
            self._running.add(task)
            task.add_done_callback(self._running.remove)
            if alone:
                return await task
        return await task

    async def _perform(self, work: Work[T]) -> T:
        if self.is_gone:
            raise NotStartedError
        future = self._submit(perform, self._key, work)
        try:
            result: T | StoppedError = await self._result(future)
        except WorkerLostError:
            raise
        except Exception as error:
            raise WorkFailedError(f"worker {self.address} failed: {summary(error)}") from None
        finally:
            future.release()
        if isinstance(result, StoppedError):
            raise result
        return result

    async def _check_version(self) -> None:
        version, own = await self._look_up(_VERSION), resolve_name(_VERSION)
        if version is None:
            raise InputError("wordtree is not installed there")
        if version != own:
            raise InputError(f"it has wordtree {version}, but this is {own}")
        if await self._look_up(_SOURCE_DIGEST) != SOURCE_DIGEST:
            raise InputError("its wordtree has the same version number, but other code")

    async def _look_up(self, name: str) -> object:
        """This needs nothing of ours on the worker."""
        try:
            answers = await self._client.run(resolve_name, name, workers=[self.address])
        except (ImportError, AttributeError):
            return None
        return answers[self.address]

    def _submit(self, function: Callable[..., Any], *arguments: object, **options: str) -> Any:
        return self._client.submit(
            function, *arguments, workers=[self.address], pure=False, **options
        )

    async def _result(self, future: Any) -> Any:
        """Dask would wait for ever for the worker to come back."""
        result = asyncio.ensure_future(future)
        await asyncio.wait([result, self._gone], return_when=asyncio.FIRST_COMPLETED)
        try:
            if result.done() and not self.is_gone:
                return result.result()
        except (KilledWorker, NoEngineError, FutureCancelledError, asyncio.CancelledError, OSError):
            self.dismiss()
        result.cancel()
        raise WorkerLostError
