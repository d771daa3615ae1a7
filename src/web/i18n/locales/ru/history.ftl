history-title = Ваши партии
history-empty = Партий пока нет. Всё, что вы сыграете, сохранится здесь.
history-no-match = Таких партий не нашлось.
game-count = { $count ->
    [one] { $count } партия
    [few] { $count } партии
   *[many] { $count } партий
}
move-count = { $count ->
    [one] { $count } ход
    [few] { $count } хода
   *[many] { $count } ходов
}
date = { $day }, { $time } UTC
day = { $day } { $month ->
    [1] января
    [2] февраля
    [3] марта
    [4] апреля
    [5] мая
    [6] июня
    [7] июля
    [8] августа
    [9] сентября
    [10] октября
    [11] ноября
   *[12] декабря
} { $year } г.
filter = Показать
filter-title = Отбор партий
filter-clear = Показать все партии
any-result = Любой исход
any-opponent = Все соперники
any-board = Любое поле
totals-computer = Против компьютера
totals-wins-of = Победы { $mark }
totals-by-opponent = По соперникам
game-actions = Посмотреть, скачать или удалить
delete-title = Удалить эту партию?
delete-warning = Вернуть её не получится. Если нужна копия, сначала скачайте её.
delete-cancel = Оставить
field-result = Исход
assisted = с помощью
from-position = с готовой позиции
delete = Удалить
pages = Страницы
newer = ← Новее
older = Старее →
totals = Итоги
totals-human = Вдвоём (за X)
column-won = Победы
column-drawn = Ничьи
column-lost = Поражения
column-playing = Идут
replay = Просмотр
move-of = Ход { $ply } из { $count }
earlier-moves = Предыдущие ходы
later-moves = Следующие ходы
play-from-here = Играть отсюда за { $mark }
step-first = Начало
step-previous = Предыдущий ход
step-next = Следующий ход
step-last = Последний ход
history-import = Загрузить
game-damaged = Повреждённая партия
game-damaged-about = Сервер не может прочитать эту партию, поэтому её нельзя ни открыть, ни скачать. Возможно, её сумеет починить тот, кто обслуживает сервер.
