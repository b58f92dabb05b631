"""Joining the page's JavaScript modules into one script, as `file://` can't import them.

Each module becomes a function that returns its exports. So a module may use only
`import { a, b } from "./path.js"`, and `export` before `function`, `class` or `const`.
"""

import posixpath
import re
from graphlib import TopologicalSorter
from pathlib import Path

SCRIPTS = Path(__file__).parent / "scripts"

_IMPORT = re.compile(r'^import (\{[\w\s,]+\}) from "([\w./-]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(import|export)\b.*", re.MULTILINE)


def bundle(entry: str) -> str:
    """Return an expression that runs this module after those it imports, and gives its exports."""
    bodies: dict[str, str] = {}
    imports: dict[str, list[str]] = {}
    waiting = [entry]
    while waiting:
        if (name := waiting.pop()) not in bodies:
            bodies[name], imports[name] = _as_function_body(name)
            waiting += imports[name]
    modules = "".join(
        f'modules["{name}"] = (() => {{\n{bodies[name]}}})();\n\n'
        for name in TopologicalSorter(imports).static_order()
    )
    return (
        f'(() => {{\n"use strict";\nconst modules = {{}};\n\n{modules}'
        f'return modules["{entry}"];\n}})()'
    )


def _as_function_body(name: str) -> tuple[str, list[str]]:
    """Return a module's code, and the names of the modules that it imports."""
    source = (SCRIPTS / name).read_text(encoding="utf-8")

    def resolved(path: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))

    body = _IMPORT.sub(lambda found: f'const {found[1]} = modules["{resolved(found[2])}"];', source)
    body = _EXPORT.sub(r"\1", body)
    if other := _OTHER_FORM.search(body):
        raise ValueError(f"{name} can't be bundled: {other[0]}")
    exports = ", ".join(export for _, export in _EXPORT.findall(source))
    imports = [resolved(path) for _, path in _IMPORT.findall(source)]
    return f"{body}return {{ {exports} }};\n", imports
