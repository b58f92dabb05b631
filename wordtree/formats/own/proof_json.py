"""The proof file. See `docs/proofs.md`. Older versions only lack some keys."""

import logging
import os
from pathlib import Path

from wordtree import limits
from wordtree.formats.own.fields import Fields, read_after, read_document, read_game
from wordtree.formats.own.layout import game_json, header, one_line
from wordtree.formats.own.tree_json import read_tree_keys, tree_keys_text
from wordtree.formats.text.files import write_bytes
from wordtree.formats.text.json_text import count_values
from wordtree.model.proof import Lemma, Proof

FORMAT, VERSION = "wordtree-proof", 3


def save_proof(proof: Proof, path: str | os.PathLike[str]) -> None:
    claim = {
        "after": list(map(str, proof.after)),
        "every_opener": proof.every_opener,
        "total": proof.total,
    }
    keys = [f'  "{key}": {one_line(value)}' for key, value in claim.items() if value]
    if proof.tree:
        keys.append(tree_keys_text(proof.tree))
    lemmas = ",".join(f"\n    {_lemma_text(lemma)}" for lemma in proof.lemmas)
    keys.append(f'  "lemmas": [{lemmas}\n  ]')
    text = header(FORMAT, VERSION, game_json(proof.game)) + ",\n".join(keys) + "\n}\n"
    write_bytes(Path(path), data := text.encode())
    if len(data) > limits.FILE_BYTES or count_values(text) > limits.CELLS:
        logging.getLogger("wordtree").warning(
            f"warning: {path} is over the limits on input, so `verify` will refuse it"
        )


def _lemma_text(lemma: Lemma) -> str:
    return one_line({key: value for key, value in vars(lemma).items() if value not in ((), None)})


def load_proof(path: str | os.PathLike[str]) -> Proof:
    """Read a proof. This checks its shape alone: `verify` checks what it says."""
    return read_proof(read_document(Path(path), {FORMAT: VERSION}))


def read_proof(document: Fields) -> Proof:
    keys, lemmas = document.values.keys(), enumerate(document.list_of("lemmas", dict), 1)
    has_total = not keys.isdisjoint(["total", "request", "stats", "tree"])
    return Proof(
        game=read_game(document.child("game")),
        after=read_after(document) if "after" in keys else (),
        lemmas=tuple(_read_lemma(Fields(item, document.path, f"lemma {n}")) for n, item in lemmas),
        total=document.get("total", int) if has_total else None,
        tree=read_tree_keys(document) if has_total else None,
        every_opener="every_opener" in keys and document.get("every_opener", bool),
    )


def _read_lemma(fields: Fields) -> Lemma:
    answers, has, lacks = (fields.optional_list(key, str) for key in ("answers", "has", "lacks"))
    total = fields.get("total", int) if "total" in fields.values else None
    left, by = fields.get("guesses_left", int), fields.optional_list("by", int)
    return Lemma(answers, left, has, lacks, by, total)
