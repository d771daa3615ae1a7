review = Разбор
refresh = Обновить
review-running = Идёт разбор. Готово ходов: { $done } из { $count }.
review-waiting = Перед вами в очереди { game-count }.
review-skimmed = Партия длинная, поэтому её начало ({ move-count }) проверено лишь бегло.
review-legend = Ход считается ошибкой, только если доказан форсированный выигрыш. Пунктирная рамка — сделанный ход, сплошная — ход сильнее, числа — форсированный вариант.
chart-title = У кого был перевес
chart-ahead = Победа { $mark }
chart-even = Поровну
chart-move = После хода
chart-chances = Шансы крестиков
chart-summary = { $count ->
    [0] Доказанных ошибок нет.
    [1] Исход изменил один ход: он отмечен на графике точкой.
    [one] Исход изменил { $count } ход: они отмечены на графике точками.
   *[other] Исход изменили { move-count }: они отмечены на графике точками.
}
verdict-losing = проигрывает
verdict-missed = упускает победу
forced-line = Форсированный вариант: { $moves }
on-the-board = Показать в партии
allowed-forces = Ход { $played } допустил форсированный выигрыш в { move-count }, начиная с { $cell }. Сильнее было { $better }.
missed-forces = Ход { $better } форсированно выигрывал в { move-count }.
retry-all = Работа над ошибками
retry-find-win = В партии было { $played }. Найдите выигрыш.
retry-find-defence = В партии было { $played }, и это проигрывает. Найдите защиту.
retry-right = Да, { $cell } — верно
retry-wrong = Не { $cell }, поищите ещё
retry-show = Показать ответ
retry-next = Следующая ошибка
back-to-review = Вернуться к разбору
hint = Подсказка
hint-wins-completes = Подсказка: { $cell } выигрывает сразу, замыкая { $from }–{ $to }.
hint-wins-opens = Подсказка: { $cell } продлевает { $line } { $from }–{ $to } так, что её не остановить.
hint-wins-double = Подсказка: { $cell } создаёт две угрозы сразу и выигрывает.
hint-wins-forces = Подсказка: { $cell } форсированно выигрывает в { move-count }.
hint-stops-completes = Подсказка: { $cell } закрывает { $line } { $from }–{ $to }.
hint-stops-opens = Подсказка: { $cell } закрывает { $line } { $from }–{ $to }.
hint-stops-double = Подсказка: займите { $cell }, иначе соперник создаст там две угрозы сразу.
hint-stops-one = Подсказка: { $cell } закрывает одну угрозу, но соперник всё равно может выиграть ходом { $other }.
hint-resists = Подсказка: при точной игре соперника партию не спасти, но { $cell } упорнее всего.
hint-holds = Подсказка: { $cell } сохраняет ничью, а большего при точной игре не добиться.
hint-threatens = Подсказка: { $cell } создаёт угрозу, на которую придётся отвечать.
hint-defends = Подсказка: займите { $cell }, иначе соперник создаст там угрозу.
hint-builds = Подсказка: ничего срочного нет, а { $cell } даёт лучшие шансы.
as-table = Показать таблицей
# Названия линий стоят в винительном падеже: только так они входят во фразы.
line-any = { line-kind }
line-open = открытую { line-any }
line-kind = { $count ->
    [2] двойку
    [3] тройку
    [4] четвёрку
    [5] пятёрку
   *[other] линию длиной { $count }
}
