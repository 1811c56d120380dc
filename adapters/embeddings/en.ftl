search-downloading = Downloading { $name } ({ $size }) for search by meaning. This is done once.
search-bad-name = “{ $name }” is not an embedding model. `CHANCERY_EMBEDDINGS` takes `OWNER/REPO`, a folder, `ollama:NAME` or `off`.
search-no-weights = { $name } holds no embedding model: it needs `tokenizer.json`, and either `model.onnx` or a BERT model's `model.safetensors`.
search-model-broken = The embedding model { $name } does not work: { $reason }
search-model-silent = The embedding model { $name } does not answer.
