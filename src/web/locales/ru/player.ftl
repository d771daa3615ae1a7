player-title = Ваш рейтинг
player-lead = Рейтинг показывает, насколько хорошо вы играете. Он растёт, когда вы побеждаете компьютер, и падает, когда проигрываете. Для каждой длины линии он свой. Партии с подсказкой, с отменой хода и с готовой позиции не учитываются.
player-empty = Рейтинга пока нет. Доиграйте партию с компьютером, и он появится.
rating-news = Ваш рейтинг после этой партии: { $rating } ({ $change }).
rating-games = По итогам { $count ->
    [one] { $count } партии
   *[other] { $count } партий
}.
rating-unsettled = Пока он примерный и может сильно измениться.
rating-chart = Ваш рейтинг был { $from }, а стал { $to }.
rating-before = До партии № { $number }
rating-now = Сейчас
rating-table = Партия за партией
column-game = Партия
column-rating = Рейтинг
column-change = Изменение
rating-suggested = Ближе всего к вашему рейтингу — «{ $level }».
rating-play = Сыграть: { $rules }
