"""The proof file. See `docs/proofs.md`. Older versions only lack some keys."""

import logging
import os
from pathlib import Path

from wordtree import limits
from wordtree.formats.own.fields import Fields, read_after, read_document, read_game
from wordtree.formats.own.layout import file_text, one_a_line, one_line
from wordtree.formats.own.tree_json import read_tree_keys, tree_keys
from wordtree.formats.text.files import write_bytes
from wordtree.formats.text.json_text import count_values
from wordtree.model.flat_tree import FlatTree
from wordtree.model.proof import Lemma, Proof

FORMAT, VERSION = "wordtree-proof", 3


def save_proof(proof: Proof, path: str | os.PathLike[str]) -> None:
    after = list(map(str, proof.after))
    claim = {"after": after, "every_opener": proof.every_opener, "total": proof.total}
    texts = {key: one_line(value) for key, value in claim.items() if value}
    if tree := proof.tree:
        texts |= tree_keys(tree.game, tree.request, tree.stats, FlatTree.of(tree.root))
    texts["lemmas"] = one_a_line(map(_lemma_json, proof.lemmas))
    text = file_text(FORMAT, VERSION, proof.game, texts)
    write_bytes(Path(path), data := text.encode())
    if len(data) > limits.FILE_BYTES or count_values(text) > limits.CELLS:
        logging.getLogger("wordtree").warning(
            f"warning: {path} is over the limits on input, so `verify` will refuse it"
        )


def _lemma_json(lemma: Lemma) -> dict[str, object]:
    return {key: value for key, value in vars(lemma).items() if value not in ((), None)}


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
        every_opener=document.optional("every_opener", bool) or False,
    )


def _read_lemma(fields: Fields) -> Lemma:
    answers, has, lacks = (fields.optional_list(key, str) for key in ("answers", "has", "lacks"))
    left, by = fields.get("guesses_left", int), fields.optional_list("by", int)
    return Lemma(answers, left, has, lacks, by, fields.optional("total", int))
