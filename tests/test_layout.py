"""Imports run one way."""

import ast

import pytest

from tests.conftest import ROOT
from wordtree import engine

LAYERS = """errors limits progress machine model formats verifier engine solving heuristics batch
    views page api __init__ cli __main__""".split()
ENGINE_LAYERS = """tuning runtime board verdict totals openings sheets losses numbering
    workspace questions engine __init__""".split()
SOURCES = sorted((ROOT / "wordtree").rglob("*.py"))
COMPILER = ROOT / "wordtree" / "verifier" / "compiling.py"  # The verifier has two compiled loops.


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
        assert package not in ("numba", "llvmlite") or layer == "engine" or path == COMPILER


def test_the_engine_uses_nothing_of_the_verifier():
    sources = [path for path in SOURCES if "engine" in path.relative_to(ROOT).parts]
    assert not any("verifier" in name for path in sources for name in imports_of(path))


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: str(path.relative_to(ROOT)))
def test_the_engine_has_one_door_and_layers_of_its_own(path):
    parts = path.relative_to(ROOT / "wordtree").with_suffix("").parts
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("wordtree.engine"):
            names = [alias.name for alias in node.names]
            if parts[0] != "engine":
                assert node.module == "wordtree.engine"
                assert set(names) <= set(engine.__all__)
            else:
                rooms = node.module.split(".")[2:3] or names
                assert set(rooms) <= set(ENGINE_LAYERS[: ENGINE_LAYERS.index(parts[1]) + 1])
        elif isinstance(node, ast.Import):
            assert not any(alias.name.startswith("wordtree") for alias in node.names)
