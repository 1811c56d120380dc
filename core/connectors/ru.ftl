command-plugins = Плагины и коннекторы: что включено и что не работает

plugins-state = **{ $name }**: { $state ->
    [on] включён
    [off] выключен
   *[broken] пропущен
}
plugins-commands = Команды:
plugins-tools = Инструменты:
plugins-writing-tools = Инструменты, которым нужно одобрение:
plugins-sources = Источники:
plugins-routes = Адреса:
plugins-part = { $name }: { $problem }
plugins-settings = Настройки: { $names }
plugins-none = Включённых плагинов нет.
plugins-off = Выключены, пока не настроены: { $names }.
plugins-hint = `/plugins ИМЯ` покажет плагин с его настройками. Изменения вступают в силу после моего перезапуска.
plugins-unknown = Плагина «{ $name }» нет.
plugins-button-all = Все плагины
