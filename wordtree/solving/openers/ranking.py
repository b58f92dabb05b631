"""A ranking of openings, as `best_openers` returns it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any


@dataclass(frozen=True, eq=False)
class _RankedRow:
    """A row of a ranking. It unpacks and compares as a pair, but a data frame takes every field.

    It has no `__iter__`, because pandas would then take only the pair. Python unpacks it by index.
    """

    opener: str
    mean: float | None
    total: int | None
    lost: int
    lost_weight: int = 0

    def __getitem__(self, index: int) -> Any:
        return (self.opener, self.lost if self.total is None else self.total)[index]

    def __len__(self) -> int:
        return 2

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | _RankedRow) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    if TYPE_CHECKING:

        def __iter__(self) -> Iterator[Any]: ...


class RankedOpener(_RankedRow):
    """An opening that always wins, such as "tarse" or "parse,clint": the pair `opener`, `total`."""

    def __init__(self, opener: str, total: int, mean: float | None = None) -> None:
        super().__init__(opener, mean, total, 0)


class RankedLoser(_RankedRow):
    """An opener that can't always win, and how many words it loses: the pair `opener`, `lost`."""

    def __init__(self, opener: str, lost: int, lost_weight: int = 0) -> None:
        super().__init__(opener, None, None, lost, lost_weight)


class Ranking(list[RankedOpener | RankedLoser]):
    """A list of openings, the best first. It is `proven` if no other opening can do better."""

    def __init__(self, ranked: Iterable[RankedOpener | RankedLoser], proven: bool) -> None:
        super().__init__(ranked)
        self.proven = proven
