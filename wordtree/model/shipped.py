"""The files that come with wordtree."""

from pathlib import Path


def _folder(name: str) -> Path:
    """Return a shipped folder. Once installed it is in the package, and in a clone beside it."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parent / name


WORDLISTS, TREES = _folder("wordlists"), _folder("trees")


def or_shipped(path: Path) -> Path:
    """Return the file of `trees/` for a bare name such as `everyday-4`, unless a file has it."""
    if path.parent == Path():
        for file in TREES.iterdir():
            if file.stem.removesuffix(".sheet") == path.name.lower() and file.is_file():
                return path if path.is_file() else file
    return path
