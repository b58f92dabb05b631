"""Imports run one way."""

import ast

import pytest

from tests.conftest import ROOT

LAYERS = """limits errors model formats verifier engine solving heuristics batch views page __init__
    cli __main__""".split()
SOURCES = sorted((ROOT / "wordtree").rglob("*.py"))


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = [alias.name for alias in node.names if alias.name in LAYERS]
            is_layers = node.module == "wordtree" and len(names) == len(node.names)
            yield from [f"wordtree.{name}" for name in names] if is_layers else [node.module]


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: str(path.relative_to(ROOT)))
def test_a_module_imports_only_from_layers_before_it(path):
    layer = path.relative_to(ROOT / "wordtree").parts[0].removesuffix(".py")
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    for package, _, rest in (name.partition(".") for name in imports_of(path)):
        if package == "wordtree":
            assert (rest.partition(".")[0] or "__init__") in allowed
        assert package not in ("numba", "llvmlite") or layer == "engine"


def test_the_engine_uses_nothing_of_the_verifier():
    engine = [path for path in SOURCES if "engine" in path.relative_to(ROOT).parts]
    assert not any("verifier" in name for path in engine for name in imports_of(path))
