# Слова самого плагина.
plugin-words = { "ru" ->
    [ru] { $ru }
   *[en] { $en }
}
plugin-done = Готово.
plugin-slow = { $name }: нет результата за { $seconds } с.
plugin-failed = Сбой в { $name }: { $cause }
tool-arguments = Неверные аргументы для { $tool }: { $cause }

plugin-skipped = Плагин { $name } пропущен. { $problem }
plugin-problem = У плагина { $name } неполадка. { $problem }
plugin-raised = Его не удалось загрузить: { $cause }
plugin-setup-slow = Он не загрузился за { $seconds } с. Долгую работу перенесите в `api.background`.
plugin-bad-role = Роли «{ $name }» нет. Есть: { $roles }.
plugin-needs-package = Ему нужен модуль Python { $package }, а он не установлен.
plugin-no-setup = В нём нет `setup(api)`. Если это вспомогательный модуль, начните его имя с `_`.
plugin-clash = Имя { $name } уже занято.
plugin-bad-name = «{ $name }» не годится как имя: нужны буквы, цифры и `_`.
plugin-bad-command = «{ $name }» не годится как команда: нужны строчные латинские буквы, цифры и `_`, не больше 32.
plugin-settings-missing = Он настроен не до конца: задайте { $variables }.
plugin-settings-wrong = Ошибка в настройке. { $cause }
plugin-setting-pairs = { $variable } задаётся в виде `имя=значение,имя=значение`.
plugin-setting-twice = В { $variable } имя { $name } указано дважды.

doctor-check-plugins = Плагины
