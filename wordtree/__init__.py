"""An exact Wordle solver. The names of `api.py` are the public API: see `docs/library.md`.

They load on first use. This module runs before the program can catch Ctrl-C, so it must be brief.
"""

__version__ = "0.1.0"

TYPE_CHECKING = False  # Importing `typing` would take longer than all the rest.

if TYPE_CHECKING:
    from wordtree.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module, util

        # `from wordtree import limits` asks here first, and must not load the API that needs it.
        if name.isidentifier() and not util.find_spec(f"wordtree.{name}"):
            api = import_module("wordtree.api")
            globals().update({key: getattr(api, key) for key in ("__all__", *api.__all__)})
        if name not in globals():
            raise AttributeError(f"module 'wordtree' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
