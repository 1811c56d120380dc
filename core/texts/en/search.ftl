command-find = Find sections by their words and meaning
find-usage = Say what to look for: `/find notice of termination`
find-nothing = Nothing like that was found in “{ $title }”. Try other words.
find-place = **{ $name }** · { $clause }

search-downloading = Downloading { $name } ({ $size }) for search by meaning. This is done once.
search-words-only = Search goes by words alone for now. { $reason }
search-bad-name = “{ $name }” is not an embedding model. `CHANCERY_EMBEDDINGS` takes `OWNER/REPO`, a folder, `ollama:NAME` or `off`.
search-no-weights = { $name } holds no embedding model: it needs `tokenizer.json`, and either `model.onnx` or a BERT model's `model.safetensors`.
search-model-broken = The embedding model { $name } does not work: { $reason }
search-model-silent = The embedding model { $name } does not answer.
search-no-question = The question is empty.
search-bad-setting = `CHANCERY_HOME` or `CHANCERY_PRIVATE_OLLAMA` is wrong: { $problem }
search-indexing = Reading { $count } passages for search by meaning. The next question on this file will be quicker.
