"""Time one expression on wordtree's library, which may be that of an earlier version.

python library_call.py KEYWORDS.json EXPRESSION
"""

import json
import sys
import time
from pathlib import Path

import wordtree

if __name__ == "__main__":
    keywords = json.loads(Path(sys.argv[1]).read_bytes())
    names = {name: getattr(wordtree, name) for name in dir(wordtree)} | {"keywords": keywords}
    if "game" in sys.argv[2]:
        names["game"] = wordtree.Game(**keywords)
    start = time.process_time()
    eval(sys.argv[2], names)
    print(f"call: {time.process_time() - start:.6f} s")
