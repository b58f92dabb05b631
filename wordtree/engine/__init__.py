"""The search, compiled by Numba. `Engine` is the only way in; `docs/engine.md` is the map."""

from wordtree.engine.engine import Engine
from wordtree.engine.questions.risks import EntryRisk
from wordtree.engine.questions.totals import Proven
from wordtree.engine.tuning import Tuning

__all__ = ["Engine", "EntryRisk", "Proven", "Tuning"]
