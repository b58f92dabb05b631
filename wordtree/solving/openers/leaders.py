"""The best openings that a search has found so far."""

import bisect
import threading


class Leaders:
    """The `top` openings with the least scores, with ties by the alphabet. Threads may share it."""

    def __init__(self, top: int) -> None:
        self.top, self._lock = top, threading.Lock()
        self._scored: list[tuple[int, str]] = []

    def __len__(self) -> int:
        return len(self._scored)

    def in_order(self) -> list[tuple[str, int]]:
        """Return each leader with its score, the best first."""
        with self._lock:
            return [(opening, score) for score, opening in self._scored]

    def limit(self, opening: str = "") -> int | None:
        """Return the score that an opening must beat to join the leaders, or None if any will do.

        Ties go by the alphabet. With no opening given, the limit is for one that wins every tie.
        """
        with self._lock:
            if len(self._scored) < self.top:
                return None
            last_score, last = self._scored[-1]
            return last_score + (opening < last)

    def offer(self, opening: str, score: int | None) -> None:
        """Add an opening to the leaders if its score is low enough, or lower its old score."""
        if score is None:
            return
        with self._lock:
            for entry in [entry for entry in self._scored if entry[1] == opening]:
                self._scored.remove(entry)
                score = min(score, entry[0])
            bisect.insort(self._scored, (score, opening))
            del self._scored[self.top :]
