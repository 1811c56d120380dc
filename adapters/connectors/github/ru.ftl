github-unlisted = Репозитория { $repo } нет в списке `CHANCERY_GITHUB_REPOS`: { $repos }.
github-token = GitHub не принимает токен из `CHANCERY_GITHUB_TOKEN`. Возможно, срок его действия истёк.
github-missing = На GitHub нет { $place }, либо репозиторий закрытый и `CHANCERY_GITHUB_TOKEN` не даёт к нему доступа.
github-limited = Исчерпан лимит запросов к GitHub. Ограничение снимется примерно через { $minutes } мин.
github-transferred = Эта задача перенесена из { $repo } в другой репозиторий.
github-elsewhere = { $host } перенаправляет на другой сервер, а туда токен не передаётся. Проверьте `CHANCERY_GITHUB_API_URL`.

about-github-list = Задачи и пул-реквесты репозитория, можно с отбором по словам.
about-github-read = Прочитать задачу или пул-реквест с комментариями.
about-github-source = Задачи и пул-реквесты { $name }
about-github-comment = Оставить комментарий к задаче или пул-реквесту.
about-github-open-issue = Создать задачу.
about-github-open-pull = Открыть пул-реквест из отправленной ветки `head` в `base`.
