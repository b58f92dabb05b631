"""Install wordtree into empty environments outside the checkout, and use it from there.

    python -m tests.clean_install [wheel] [sdist] [git] [--python PATH]...

The wheel is built from the sdist. `git` installs the last commit.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCES = ("wheel", "sdist", "git")


def run(*args, cwd=None):
    variables = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(args, cwd=cwd, env=variables, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, args))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def check(python, source, folder):
    run(python, "-m", "venv", folder / "env")
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "python", "-m", "pip", "install", "--no-compile", source)

    def wordtree(command):
        return json.loads(run(programs / "wordtree", *command.split(), "--json", cwd=folder))

    assert "everyday-4.sheet.json" in wordtree("page")["sheets"]
    assert "TORCH" in run(programs / "wordtree", "show", "everyday-4", cwd=folder)
    assert wordtree("review tarse parse")["opener_rank"] == 2
    tree = Path(wordtree("solve raise")["file"])
    assert (folder / tree).read_bytes() == (ROOT / tree).read_bytes()
    run(programs / "python", "-m", "wordtree", "verify", tree, cwd=folder)
    (folder / "openers.txt").write_text("raise plast")
    counts = wordtree("batch --hard --openers openers.txt --out batch")
    assert counts == {"wins": 1, "loses": 1, "undecided": 0, "optimal": 1}
    wordtree(f"page {tree} batch/openers.csv -o page.html")
    assert "plast" in (folder / "page.html").read_text("utf-8")
    return run(programs / "python", "--version").strip()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", default=SOURCES)
    parser.add_argument("--python", action="append")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as built:
        run(sys.executable, "-m", "build", "--outdir", built, ROOT)
        [wheel], [sdist] = Path(built).glob("*.whl"), Path(built).glob("*.tar.gz")
        sources = {"wheel": wheel, "sdist": sdist, "git": f"git+{ROOT.as_uri()}"}
        for python in args.python or [sys.executable]:
            for name in args.sources:
                with tempfile.TemporaryDirectory() as folder:
                    print(f"The {name} works on {check(python, sources[name], Path(folder))}.")


if __name__ == "__main__":
    main()
