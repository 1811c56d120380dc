command-find = Найти статьи по словам и по смыслу
find-usage = Напишите, что искать: `/find уведомление о расторжении`
find-nothing = В документе «{ $title }» ничего похожего не найдено. Попробуйте другие слова.
find-place = **{ $name }** · { $clause }

search-downloading = Загружается { $name } ({ $size }) для поиска по смыслу. Это делается один раз.
search-words-only = Поиск пока идёт только по словам. { $reason }
search-bad-name = «{ $name }» — не название модели для поиска. В `CHANCERY_EMBEDDINGS` укажите `OWNER/REPO`, папку, `ollama:NAME` или `off`.
search-no-weights = В { $name } нет модели для поиска: нужен `tokenizer.json`, а с ним `model.onnx` или `model.safetensors` модели BERT.
search-model-broken = Модель для поиска { $name } не работает: { $reason }
search-model-silent = Модель для поиска { $name } не отвечает.
search-no-question = Вопрос пуст.
search-bad-setting = Ошибка в `CHANCERY_HOME` или `CHANCERY_PRIVATE_OLLAMA`: { $problem }
search-indexing = Строится индекс для поиска по смыслу (фрагментов: { $count }). Следующий вопрос по этому файлу будет быстрее.
