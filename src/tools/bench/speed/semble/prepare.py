"""Makes ready what semble needs before it is timed. The first argument names one of the steps below."""

import json
import os
import sys
from itertools import product
from pathlib import Path

# The size of potion-code-16M-v2, from its model card.
ROWS, WIDTH = 63_500, 256


def grammars(*roots):
    """Unpacks the grammars that these folders need, and fails if one of them does not parse."""
    from semble.index.file_walker import walk_files
    from semble.index.files import detect_language, get_extensions
    from semble.types import ContentType
    from semble_grammars import LanguageNotFoundError, get_parser

    extensions = get_extensions([ContentType.CODE, ContentType.DOCS])
    samples = {detect_language(path): path for root in roots for path in walk_files(Path(root), extensions)}
    for language, path in samples.items():
        try:
            get_parser(language).parse(path.read_bytes())
        except LanguageNotFoundError:
            pass  # semble cuts these by lines for every user.


def download(repository, folder):
    from huggingface_hub import snapshot_download

    snapshot_download(repository, local_dir=f"{folder}.partial", etag_timeout=20)
    os.rename(f"{folder}.partial", folder)


def random(bert_tokenizer, developer_words, folder):
    """The real tokenizer is BERT's with words from code added. This one adds Gloss's, and then compounds."""
    import numpy as np
    from model2vec import StaticModel
    from tokenizers import Tokenizer

    spec = json.loads(Path(bert_tokenizer).read_text(encoding="utf-8"))
    vocabulary = spec["model"]["vocab"]
    words = Path(developer_words).read_text(encoding="utf-8").split()
    common = [word for word in vocabulary if word.isascii() and word.isalpha() and len(word) > 2][:300]
    for word in [*words, *map("".join, product(common, common))]:
        if len(vocabulary) < ROWS:
            vocabulary.setdefault(word, len(vocabulary))
    tokenizer = Tokenizer.from_str(json.dumps({**spec, "padding": None, "truncation": None, "post_processor": None}))
    table = np.random.default_rng(1).standard_normal((ROWS, WIDTH), dtype=np.float32)
    StaticModel(table, tokenizer, normalize=True).save_pretrained(f"{folder}.partial")
    os.rename(f"{folder}.partial", folder)


{"grammars": grammars, "download": download, "random": random}[sys.argv[1]](*sys.argv[2:])
