"""`python -m wordtree`."""

from wordtree.cli.main import run

run()
