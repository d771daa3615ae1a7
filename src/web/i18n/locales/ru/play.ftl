board = Поле
tools = Управление партией
rules = { $size }×{ $size }, { $length } в ряд
in-a-row = { $length } в ряд
more = Ввод хода, вид и звук
seat-you = Вы
seat-visitor = Игрок
seat-x = Крестики
seat-o = Нолики
opponent-learner = Соперник
opponent-level = Уровень { $level }
opponent-human = Вдвоём
first-move = Выберите любую клетку.
played = { $mark ->
    [X] Крестики
   *[O] Нолики
}: { $cell }.
turn-yours = Ваш ход
turn-mark = Ход { $mark ->
    [X] крестиков
   *[O] ноликов
}
turn-computer = Ход компьютера
thinking = Думаю…
result-won = Вы победили
result-lost = Вы проиграли
result-drawn = Ничья
result-playing = Не окончена
result-mark = Победили { $mark ->
    [X] крестики
   *[O] нолики
}
ending-line = { $mark ->
    [X] Крестики
   *[O] Нолики
} выстроили { $count } в ряд: { $from }–{ $to }.
ending-resigned = { $loser ->
    [X] Крестики
   *[O] Нолики
} сдались.
ending-draw = Ни одна из сторон уже не может собрать линию.
ending-agreed = Обе стороны согласились на ничью.
score-draws = Ничьи
draw-offer = Предложить ничью
draw-confirm = Вы оба согласны на ничью?
draw-declined = Компьютер не согласен на ничью и хочет играть дальше.
draw-offered = Компьютер предлагает ничью.
draw-accept = Принять ничью
draw-decline = Отказаться
given-moves = Партия начата с готовой позиции после { $count }-го хода, поэтому не идёт ни в счёт, ни в рейтинг.
effort-now = В этой партии Соперник { $degree ->
    [light] почти не старается
    [fair] старается не слишком
    [hard] очень старается
   *[all] старается изо всех сил
}: на { $percent }%.
effort-past = В этой партии Соперник { $degree ->
    [light] почти не старался
    [fair] старался не слишком
    [hard] очень старался
   *[all] старался изо всех сил
}: на { $percent }%.
all-out = Новая партия в полную силу
undo = Ход назад
resign = Сдаться
resign-confirm = Сдать эту партию?
rematch = Реванш
resume = Продолжить
retry = Попробовать снова
field-cell = Введите ход
play-cell = Пойти
view-overview = Всё поле: нажмите, чтобы перейти к этому месту
view-zoom-in = Крупнее
view-zoom-out = Мельче
view-show = Показать { $cell }
view-tap-again = Коснитесь { $cell } ещё раз, чтобы пойти
assisted-note = В этой партии была помощь: подсказка, отмена хода или анализ. На рейтинг она не влияет.
