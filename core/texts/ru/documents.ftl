no-document = Документ не открыт. Создайте его командой `/doc new`, загрузите командой `/import` или откройте небольшой образец: `/doc sample`
sample-try = Попробуйте: `/draft 2 изложи короче`

import-offer = Загрузить { $names } как документ? Команда: `/import`
import-how =
    { $platform ->
        [terminal] Укажите файл: `/import ПУТЬ`
        [slack] Отправьте файл с сообщением `!import`
       *[other] Отправьте файл с подписью `/import`
    }
import-too-large = Файл { $name } больше { $limit } МБ. Ничего не загружено.
import-not-fetched = Не удалось получить { $name }: { $cause }. Ничего не загружено.
import-done = Документ **{ $title }** загружен и открыт. Статей или разделов: { $count }.
import-next = Показать статью — `/show N`, предложить правку — `/draft N УКАЗАНИЕ`
outline-more = … и ещё { $count }. Всё оглавление: `/outline`

section-heading = **{ $name }**
section-unnamed =
    { $kind ->
        [preamble] Преамбула
        [closing] Заключительный текст
       *[other] Текст
    }
section-unknown = В документе нет статьи или пункта «{ $cited }». Оглавление: `/outline`
section-ambiguous = Этот номер встречается несколько раз. Укажите точнее: { $choices }.
section-empty = Здесь пока нет текста.
section-gone = Этой статьи в документе больше нет.
show-usage = Укажите номер: `/show N`

export-done = **{ $title }**, версия { $version }.

doc-usage = Создать документ — `/doc new ЗАДАНИЕ`, открыть — `/doc open НОМЕР`, переименовать открытый — `/doc rename НАЗВАНИЕ`, удалить — `/doc delete НОМЕР`
doc-line = { $id }. { $title } (версия { $version })
doc-opened = Открыт документ **{ $title }**.
doc-renamed = Теперь в списке документ называется **{ $title }**. Текст не изменился.
doc-deleted = Документ **{ $title }** удалён. Вернуть: `/doc undelete { $id }`
doc-unknown = Не могу однозначно найти такой документ в этом чате. Номера документов: `/doc list`

change-rewritten = _Изложено заново (было слов: { $old }, стало: { $new }). Новый текст:_

proposal = **Предложение { $label }** к документу «{ $title }». Пока оно не сохранено, документ не меняется.
proposal-changes-nothing = Это ничего не изменит.
proposal-none = У вас нет такого несохранённого предложения. Создать: `/draft N УКАЗАНИЕ`
proposal-decided = Предложение { $label } { $state ->
        [saved] уже сохранено.
        [discarded] отклонено.
       *[superseded] заменено более поздним.
    }
proposal-outdated = Предложение { $label } сохранить нельзя: с тех пор текст изменился, и остаётся более новая редакция. Внесите предложение заново к текущему тексту.
proposal-saved = **Хранитель:** Сохранено { $label }: **{ $title }**, версия { $version }.
proposal-discarded = **Хранитель:** Отклонено { $label }: { $action }. Документ не изменился.

button-sample = Открыть образец
button-import = Загрузить
button-outline = Оглавление
button-documents = Документы
button-undelete = Вернуть
button-save = Сохранить
button-review = На экспертизу
button-discard = Отклонить

command-import = Загрузить файл как документ
command-outline = Оглавление открытого документа
command-show = Показать статью или пункт
command-save = Сохранить ваше последнее предложение
command-discard = Отклонить ваше последнее предложение
command-export = Получить документ файлом
command-doc = Документы этого чата
command-doc-list = Список документов этого чата
command-doc-open = Открыть документ
command-doc-rename = Переименовать открытый документ
command-doc-delete = Удалить документ
command-doc-undelete = Вернуть удалённый документ
command-doc-sample = Открыть небольшой образец

section-holds-others = { $name }: здесь несколько статей. Укажите одну из них; оглавление — `/outline`
proposal-draft-failed = Ваш последний проект ещё не написан, поэтому ничего не сохранено. Написать его — `/retry`, сохранить прежний — `/save { $label }`
proposal-which = Ваших непросмотренных проектов: { $count }. Назовите один, например `/save P1`, или примите все: `/save all`
proposal-several = всего { $count }
proposal-one-document = Эти предложения относятся к разным документам. Решайте по каждому документу отдельно.
proposal-no-draft = Предложение { $label } — не редакция статьи, агенты с ним не работают. Сначала сохраните или отклоните его.
proposal-line = • { $label } — { $what } ({ $name })
proposals-waiting = { $count ->
        [0] К документу **{ $title }** нет нерассмотренных предложений.
       *[other] Предложения к документу **{ $title }**. Посмотреть одно — `/show МЕТКА`, принять все ваши — `/save all`.
    }
section-has-draft = _Ваш проект этой статьи ещё не сохранён:_ `/show { $label }`
button-proposals = Предложения
button-first = По одному
button-next = Дальше
command-proposals = Показать предложения, ждущие решения
