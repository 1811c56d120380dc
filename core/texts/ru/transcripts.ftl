transcript-not-vtt = Это не расшифровка в формате WebVTT: в ней нет строк вида `00:00:01.000 --> 00:00:04.000`. Скачайте расшифровку как файл .vtt.
transcript-empty = В расшифровке нет ни слова.
transcript-too-large = Расшифровка больше { $megabytes } МБ.
transcript-link = Это не ссылка и не код встречи Google Meet или Microsoft Teams.
