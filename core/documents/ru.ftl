export-as-docx = Word
export-as-pdf = PDF
export-as-redline = Редлайн
export-as-md = Markdown
export-remarks-name = внутренние-комментарии
export-no-remarks = Комментариев, которые можно включить в файл, нет.
export-empty = ⚠ Разделов без текста: { $count }. Какие, покажет `/check`

list-more = … и ещё { $count }
rest-in-file = … и ещё { $count }. Полностью — в файле ниже.
section-one-only = Укажите одну статью или один пункт и ничего после номера.

import-faults = Нумерация источника сохранена как есть:
import-more-faults = … и ещё { $count }. Полный список: `/check`
import-status = Этот текст уже действует (принят, утверждён или подписан)? Тогда отправьте `/doc status действует`, и номера в нём меняться не будут. До тех пор это проект, и статьи перенумеровываются.
import-comment = Комментарий, { $author } — **{ $place }**: { $text }
status-is =
    { $status ->
        [in-force] Текст действует, поэтому номера не меняются: новая статья или пункт получит промежуточный номер, а от утративших силу останется номер с пометкой.
       *[draft] Это проект: статьи перенумеровываются, ссылки следуют за ними.
    }

set-usage = Укажите номер и вставьте новый текст: `/set N ТЕКСТ`
insert-usage = Укажите место и содержание: `/insert после N Заголовок | Текст` — или новый номер: `/insert как 2.4 Текст`. Текст можно начать и с новой строки.
replace-is-term = ⚠ «{ $old }» — термин документа, а замена затронет только эту форму слова. Переименовать во всех падежах: `/rename "{ $old }" "{ $new }"`
move-usage = Укажите, что и куда перенести: `/move N после M` или `/move N перед M`
delete-usage = Укажите номер: `/delete N` удаляет статью, `/repeal N` признаёт её утратившей силу.
retitle-usage = Укажите номер и новый заголовок: `/retitle N ЗАГОЛОВОК`
replace-usage = Возьмите оба текста в кавычки: `/replace "30 дней" "60 дней"`, или только в одной статье: `/replace 12 "30 дней" "60 дней"`
rename-usage = Укажите термин и его новое название: `/rename "Поставщик" "Исполнитель"`
refs-usage = Укажите номер: `/refs N`

change-added = _(добавлено)_
change-removed = _(удалено)_
change-moved = _(перенесено; было: { $old })_
change-was = _(было: { $old })_
change-layout-only = _(меняется только оформление)_
change-renumbered = **Новые номера** ({ $count }): { $table }
proposal-warning = ⚠ { $text }
proposal-renumbers = Нумерация изменится. Если текст уже действует, отправьте `/doc status действует` и повторите команду.

finding = { $severity ->
        [ERROR] Ошибка
       *[WARNING] Замечание
    }, **{ $place }**: { $message }
finding-whole = весь документ
findings-total = **{ $title }** — ошибок: { $errors }, замечаний: { $warnings }.
terms-line = **{ $name }** — определён: { $place }; мест употребления: { $count }
terms-none = В документе нет определений терминов.
refs-out = **{ $name }** — ссылок отсюда: { $count }
refs-in = **Ссылок сюда**: { $count }
refs-line = • { $place }: { $text }

history-title = История документа **{ $title }** (время: { $zone })
history-line = **v{ $number }**{ $names } · { $at } · { $who }: { $action }{ $places }
history-saved-by = { $name } (сохранение: { $saver })
history-earlier = Не показано более ранних версий: { $count }
history-hint = Сравнить версии — `/compare 1 3`, вернуться к версии — `/restore 2`, весь журнал — `/export history`
history-because = { $action } (причина: { $note })
history-by-model = { $action }, текст модели { $model }
history-action =
    { $action ->
        [import] загружен файл { $reason }
        [set] новая редакция
        [insert] добавление «{ $reason }»
        [move] перенос { $reason }
        [delete] удаление { $reason }
        [repeal] признание утратившим силу: { $reason }
        [retitle] новый заголовок «{ $reason }»
        [renumber] перенумерация
        [replace] замена: { $reason }
        [rename] переименование термина: { $reason }
        [tracked] загружен файл { $reason } с правками в режиме исправлений
        [untracked] правки из { $reason }, внесённые без режима исправлений
        [merge] правки из { $reason }
        [new] создан по заданию: «{ $reason }»
        [minutes] составлен протокол встречи
        [accept] приняты вместе { $reason }
        [undo] правка отменена, возврат к версии { $reason }
        [restore] восстановлена версия { $reason }
        [in-force] текст отмечен как действующий
        [draft] текст отмечен как проект
       *[instruction] «{ $reason }»
    }
history-proposal = { $label }, { $state ->
        [pending] ждёт решения
        [discarded] отклонено
       *[superseded] заменено более поздним
    } · { $at } · { $name }: { $action }
undo-nothing = Отменять нечего: текст такой же, как при загрузке.
restored = Документ **{ $title }** возвращён к версии { $old } и сохранён как версия { $new }. Передумали — `/restore { $left }`
version-usage = Дайте текущей версии название до 60 знаков — `/version Отправлено клиенту` — или более ранней: `/version 3 Первое чтение`
version-named = Версия { $number } теперь называется «{ $name }».
version-name-taken = Название «{ $name }» уже носит версия { $number }.
version-unknown = Укажите название версии или её номер от 1 до { $last }.
compare-title = **{ $title }**, от версии { $old } к версии { $new }:
compare-same = Текст одинаков.

export-usage = Выберите формат: `/export md`, `/export docx`, `/export pdf`, `/export redline` или `/export history`. Дальше можно указать версию; чтобы в DOCX или PDF вошли внутренние комментарии, допишите `с комментариями`
export-history = История документа **{ $title }**.
export-base = версия { $number }
export-redline = Исправления показаны относительно версии { $number }. Другая исходная версия: `/export redline ВЕРСИЯ`
export-remarks = ⚠ В файле есть внутренние комментарии и замечания агентов: { $count }. Он не для другой стороны.
export-blanks = ⚠ Незаполненных пропусков: { $count }. Где они, покажет `/check`

returned = Это документ **{ $title }**, версия { $version }, вернувшийся с правками:
returned-alike = Файл похож на документ **{ $title }**, версия { $version }. Отличия:
returned-same = Текст совпадает с документом **{ $title }**, версия { $version }.
returned-untracked = ⚠ **Эти правки внесены без режима исправлений:**
returned-taken-back = ⚠ **Эти наши правки другая сторона отклонила:**
returned-none-tracked = ⚠ **Все эти правки внесены без режима исправлений.**
returned-all-tracked = Все правки внесены в режиме исправлений.
returned-next = Ваш документ не изменился, а файл сохранён как документ { $copy }. Принять правки: `/doc merge { $copy }`
returned-take-tracked = Только внесённые в режиме исправлений: `/doc merge { $copy } исправления`
returned-take-some = Только в названных пунктах: `/doc merge { $copy } { $section }`
returned-is-open = ⚠ Сейчас открыт этот файл: **{ $title }**. Вернуться к вашему документу: `/doc open { $ours }`
merge-in-force = Текст действует, а в их версии статьи перенумерованы или удалены.
merge-stale-reference = Ссылка «{ $text }» ({ $place }) означала: { $meant }. Теперь это номер { $now }; исправьте её после сохранения.
merge-lost-reference = Ссылка «{ $text }» ({ $place }) означала: { $meant }. В этом тексте такого положения нет; исправьте её после сохранения.
change-only-moved = _(перенесено)_
change-replaces = _Прежний текст:_
change-unseen = _Адреса ссылок и скрытые комментарии:_
set-loses-cited = На удаляемый пункт ссылаются: { $places }.
set-loses-in-force = Текст действует, а эта правка удаляет { $numbers } без пометки. Оставить пометку: `/repeal`
set-changes-outline = В новом тексте есть строка, похожая на заголовок другой статьи, или незакрытый блок кода, поэтому оглавление выгруженного файла будет иным. Добавить статью: `/insert`
no-arguments = После `/{ $name }` ничего писать не нужно, поэтому ничего не сделано.
restore-in-force = Это изменило бы нумерацию действующего текста. Если так и нужно, сначала отправьте `/doc status проект`
status-usage = Отправьте `/doc status проект` или `/doc status действует`
export-hidden = ⚠ Скрытых комментариев в исходном тексте, вошедших в файл: { $count }.
merge-usage = К открытому документу нет вернувшегося файла. Загрузите его командой `/import` или укажите, из какого документа взять правки: `/doc merge НОМЕР`
merge-untracked = Сюда входят правки, внесённые без режима исправлений: { $places }.
merge-all-untracked = Все эти правки внесены без режима исправлений.
merge-none-tracked = В этом файле нет их правок в режиме исправлений. Назовите нужные пункты или примите всё.
merge-unchanged = В «{ $cited }» таких правок нет. Правки есть здесь: { $places }.
merge-not-apart = Эту правку ({ $section }) нельзя принять отдельно от остальных. Примите всё или внесите её командой `/set` или `/insert`
merge-moves-left = Они также перенесли: { $places }. Перенос принимается только вместе со всеми правками; отдельно — командой `/move`
merge-replaces = Оно заменяет { $label }.
merge-conflict = После отправки этой версии обе стороны изменили одно и то же: { $sections }. Ничего не перезаписано; нужную редакцию перенесите командой `/set`
merge-restructured = После отправки этой версии обе стороны добавляли, переносили или удаляли статьи, поэтому объединить правки автоматически нельзя. Перенесите их по одной командами `/set` и `/insert`

button-in-force = Текст действует
button-draft = Это проект
button-history = История
button-merge = Принять правки
button-merge-tracked = Только исправления
button-merge-all = Принять все
button-back-to-ours = К моему документу
button-rename = Переименовать термин
button-show-proposal = Показать

command-check = Проверить нумерацию, ссылки, термины и пропуски
command-set = Заменить текст статьи вставленным
command-replace = Заменить слова везде или в одной статье
command-insert = Вставить статью или пункт
command-move = Перенести статью или пункт
command-delete = Удалить статью или пункт
command-repeal = Признать статью утратившей силу
command-retitle = Изменить заголовок
command-renumber = Устранить пропуски и повторы в нумерации
command-rename = Переименовать термин во всех падежах
command-terms = Список терминов
command-refs = Ссылки из статьи и на неё
command-history = Кто, что, когда и зачем изменил
command-undo = Отменить последнюю правку
command-restore = Вернуться к версии
command-version = Дать версии название
command-compare = Сравнить две версии
command-doc-status = Указать, проект это или действующий текст
command-doc-merge = Принять правки из вернувшегося файла: все или часть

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
import-layout = Текст и структура сохранены, а шрифты и вёрстка — нет: при выгрузке оформление будет стандартным.
import-next = Теперь о документе можно спрашивать обычными словами или просить что-то изменить. Показать статью — `/show N`, предложить правку — `/draft N УКАЗАНИЕ`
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
doc-line-returned = { $id }. { $title } — ответ на документ { $ours }
doc-opened = Открыт документ **{ $title }**.
doc-renamed = Теперь в списке документ называется **{ $title }**. Текст не изменился.
doc-deleted = Документ **{ $title }** удалён. Вернуть: `/doc undelete { $id }`
doc-unknown = Не могу однозначно найти такой документ в этом чате. Номера документов: `/doc list`

change-rewritten = _Изложено заново (было слов: { $old }, стало: { $new }). Новый текст:_

proposal = **Предложение { $label }** к документу «{ $title }». Пока оно не сохранено, документ не меняется.
proposal-changes-nothing = Это ничего не изменит.
proposal-none = У вас нет такого несохранённого предложения. Создать: `/draft N УКАЗАНИЕ`
proposal-other = У вас нет такого несохранённого предложения, но ждёт решения { $label } ({ $name }: { $action }). Сохранить — `/save { $label }`, отклонить — `/discard { $label }`
proposal-other-merge = У вас нет такого несохранённого предложения, но ждёт решения { $label } ({ $name }: { $action }); оно сохраняется или отклоняется целиком. Принять только часть правок: `/doc merge пункт N`
proposal-decided = Предложение { $label } { $state ->
        [saved] уже сохранено.
        [discarded] отклонено.
       *[superseded] заменено более поздним.
    }
proposal-outdated = Предложение { $label } сохранить нельзя: с тех пор текст изменился, и остаётся более новая редакция. Внесите предложение заново к текущему тексту.
proposal-saved = **Хранитель:** Сохранено { $label }: **{ $title }**, версия { $version }.
proposal-discarded = **Хранитель:** Отклонено { $label } ({ $action }). Документ не изменился.
saved-marked = { $name } { $mark }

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
proposal-line = • { $label } — { $what } ({ $name })
proposal-line-outdated = { $line } ⚠ устарело: текст с тех пор изменился
proposals-waiting = { $count ->
        [0] К документу **{ $title }** нет нерассмотренных предложений.
       *[other] Предложения к документу **{ $title }**. Посмотреть одно — `/show МЕТКА`, принять все ваши — `/save all`.
    }
section-has-draft = _Ваш проект этой статьи ещё не сохранён:_ `/show { $label }`
button-proposals = Предложения
button-first = По одному
button-next = Дальше
command-proposals = Показать предложения, ждущие решения

term-no-words = Укажите, какие слова заменить.
term-not-found = В тексте нет слов «{ $words }». Ничего не изменено.
term-near = В тексте нет слов «{ $words }». Ближе всего — «{ $found }» ({ $place }). Ничего не изменено.
term-other-case = В тексте нет слов «{ $words }», но есть «{ $found }». Наберите их с теми же заглавными буквами.
term-only-inside = «{ $words }» встречается только в составе других названий: { $names }. Ничего не изменено.
term-taken = Термин «{ $name }» уже определён: у него появится два значения.
term-spared = Самостоятельные названия оставлены как есть: { $names }.
term-agreement = «{ $old }» и «{ $new }» различаются родом или числом. Проверьте согласование глаголов, прилагательных и местоимений.
term-case-guessed = Проверьте форму слова — здесь она выбрана предположительно: { $places }

proposal-hides-secret = Токен или ключ заменён пометкой { $mark }. При сохранении она попадёт в документ.
import-stale = Этот файл уже загружен или после него пришёл другой. Чтобы загрузить его, пришлите его снова.
sample-request = /draft 2 изложи короче
button-first-draft = Сократить статью 2

button-meeting-read = Прочитать расшифровку

meeting-offer = Похоже, { $names } — расшифровка встречи. Прочитать её? После этого я смогу составить протокол.

objections-open = **Открытые замечания:**

share-listed = { $line }, открыт этому чату: { $role }
