fault-renju-length = В рэндзю играют только до пяти в ряд.
foul-refused = В рэндзю крестикам нельзя ходить на { $cell }: получится { $foul }.
foul-overline = ряд из шести и больше
foul-double-four = вилка из двух четвёрок
foul-double-three = вилка из двух открытых троек
fault-rule = Правил «{ $text }» здесь нет. Есть freestyle, exact, caro и renju.
rules-under = { $board }, { $rule }
rule-freestyle = свободные
rule-exact = ровно
rule-caro = каро
rule-renju = рэндзю
rule-exact-caro = ровное каро
more-options = Ещё настройки
field-rule = Правила
field-opening = Дебют
options-explained = Что это за правила и дебюты
choice-rule = { $rule ->
    [exact] Ровно: без длинных линий
    [caro] Каро: без запертых линий
    [renju] Рэндзю: у X есть запреты
   *[freestyle] Свободные: любая линия
}
choice-opening = { $opening ->
    [balanced] Равный: готовое начало
    [swap2] Swap2: с выбором стороны
   *[free] Свободный: пустое поле
}
rule-title = { $rule ->
    [exact] Ровно
    [caro] Каро
   *[renju] Рэндзю
}
opening-title = { $opening ->
    [balanced] Равный дебют
   *[swap2] Swap2
}
help-link = { $title }: как играть
fault-opening = Дебюта «{ $text }» нет. Есть free, balanced и swap2.
fault-opening-moves = { $opening ->
    [balanced] В равном дебюте первые камни расставляются сами.
   *[swap2] Swap2 начинают с пустого поля или с трёх первых камней.
} Уберите ходы или выберите свободный дебют.
forbidden-cells = Крестикам нельзя: { $cells }.
forbidden-many = На отмеченные клетки крестикам ходить нельзя.
line-too-long = У { $mark ->
    [X] крестиков
   *[O] ноликов
} { $count } в ряд, а для победы нужно ровно { $length }.
line-enclosed = У { $mark ->
    [X] крестиков
   *[O] ноликов
} { $count } в ряд, но линия, запертая с двух концов, не выигрывает.
ending-no-winning-line = Ни одна из сторон уже не может собрать победную линию.
ending-only-fouls = Все свободные клетки для крестиков запрещены.
first-move-balanced = Нажмите на любую клетку, и первые камни расставятся сами.
balanced-ready = Первые камни расставлены. Играйте с этой позиции.
start-swap2 = { $opponent }, { $mark ->
    [X] вы начинаете
   *[O] вы выбираете
}
start-opener = Начинает { $name }
swap-first-player = Первый игрок
swap-second-player = Второй игрок
swap-place-three = Поставьте три камня: { $look ->
    [stones] чёрный, белый и чёрный
   *[marks] X, O и X
}. Старайтесь, чтобы шансы были равны: сторону выберет другой игрок. Сейчас ставьте { swap-stone }.
swap-first-choice = Выберите сторону; { swap-next }. Или добавьте два камня, и тогда выберет другой игрок.
swap-place-two = Поставьте ещё два камня, { $look ->
    [stones] белый и чёрный
   *[marks] O и X
}. Потом другой игрок выберет сторону. Сейчас ставьте { swap-stone }.
swap-last-choice = Добавлены два камня. Выберите сторону; { swap-next }.
swap-await-three = Первый игрок ставит три камня.
swap-await-first-choice = Второй игрок выбирает сторону или добавит два камня.
swap-await-two = Второй игрок добавляет два камня, а потом первый выберет сторону.
swap-await-last-choice = Первый игрок выбирает сторону.
swap-take-two = Добавить два камня
swap-chosen-own = Стороны выбраны: вы играете за { swap-side }.
swap-chosen = Стороны выбраны: тот, кто поставил первые три камня, играет за { swap-side }.
error-not-a-choice = Выбрать можно x, o или two.
error-choice-due = Сначала нужно выбрать сторону, а потом ставить камень.
error-nothing-to-choose = Сейчас выбирать нечего.
error-no-more-stones = Два камня уже добавлены. Теперь выберите сторону.
error-sides-unchosen = Это можно будет сделать, когда выберут стороны.
ending-resigned-unchosen = { $name } сдался до выбора сторон.
swap-side = { $look ->
    [stones] { $mark ->
        [X] чёрных
       *[O] белых
    }
   *[marks] { $mark }
}
swap-stone = { $look ->
    [stones] { $mark ->
        [X] чёрный
       *[O] белый
    }
   *[marks] { $mark }
}
swap-next = { $look ->
    [stones] следующий ход у белых
   *[marks] следующий ход у O
}
swap-take = Играть за { swap-side }
