"""The files that come with wordtree."""

from pathlib import Path


def _folder(name: str) -> Path:
    """Once installed, it is in the package. In a clone it is beside the package."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parent / name


WORDLISTS, TREES = _folder("wordlists"), _folder("trees")


def or_shipped(path: Path) -> Path:
    """A bare name such as `everyday-4` stands for one of `trees/`, unless a file has that name."""
    if path.parent == Path():
        for file in TREES.iterdir():
            if file.stem.removesuffix(".sheet") == path.name.lower() and file.is_file():
                return path if path.is_file() else file
    return path
