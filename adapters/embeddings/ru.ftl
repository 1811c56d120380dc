search-downloading = Загружается { $name } ({ $size }) для поиска по смыслу. Это делается один раз.
search-bad-name = «{ $name }» — не название модели для поиска. В `CHANCERY_EMBEDDINGS` укажите `OWNER/REPO`, папку, `ollama:NAME` или `off`.
search-no-weights = В { $name } нет модели для поиска: нужен `tokenizer.json`, а с ним `model.onnx` или `model.safetensors` модели BERT.
search-model-broken = Модель для поиска { $name } не работает: { $reason }
search-model-silent = Модель для поиска { $name } не отвечает.
