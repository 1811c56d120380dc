"""What a model was trained to read before a question and before a passage, by its name."""

import re

_SEARCH = "Represent this sentence for searching relevant passages: "
_INSTRUCT = "Instruct: Given a question, retrieve passages that answer it\nQuery: "
_FAMILIES = (
    (r"\be5\b.*instruct|qwen3-embedding", _INSTRUCT, ""),
    (r"\be5\b", "query: ", "passage: "),
    (r"nomic-embed", "search_query: ", "search_document: "),
    (r"embeddinggemma", "task: search result | query: ", "title: none | text: "),
    (r"arctic-embed(?:2|.*v2)", "query: ", ""),
    (r"arctic-embed|mxbai-embed|bge-(?:small|base|large)(?!-zh)", _SEARCH, ""),
)


def prefixes(name: str) -> tuple[str, str]:
    words = name.lower().replace("_", "-")
    return next(((asked, told) for family, asked, told in _FAMILIES if re.search(family, words)), ("", ""))
