eval-no-task = Задачи «{ $name }» нет. Есть такие: { $known }.
eval-not-started = Команда не приступила к работе. { $said }
eval-working = Команда решает задачу «{ $task }». Без видеокарты это может занять много минут.
eval-verdict = { $task }: { $verdict ->
        [approved] одобрено
        [escalated] передано человеку
       *[stopped] остановлено из-за сбоя
    }, { $outcome }
eval-merged = изменения влиты. Пройдено скрытых тестов: { $passed } из { $hidden }.
eval-attempt = изменения не влиты и в зачёт не идут. На них пройдено скрытых тестов: { $passed } из { $hidden }.
eval-nothing = изменений для проверки нет.
eval-spent = Раундов: { $rounds }. Вызовов модели: { $calls }. Токенов прочитано: { $prompt_tokens }, написано: { $answer_tokens }. Время: { $seconds } с.
eval-total = { $model }: решено задач — { $solved } из { $tasks }. Пройдено скрытых тестов на влитом коде: { $passed } из { $hidden }.
eval-no-change = Команда ничего не изменила. { $said }
