player-title = Ваш рейтинг
player-lead = Рейтинг показывает, насколько хорошо вы играете. Он растёт, когда вы побеждаете компьютер, и падает, когда проигрываете. Учитываются партии «пять в ряд» на полях от { $smallest }×{ $smallest } (в каро — от { $caro }×{ $caro }), и для каждых правил рейтинг свой. Партии с помощью и с готовой позиции не учитываются.
player-empty = Рейтинга пока нет. Доиграйте с компьютером { $count } таких партий, и он появится.
rating-news = Ваш рейтинг после этой партии: { $rating } ({ $change }).
rating-cut-short = Сервер был занят, и компьютер думал меньше обычного. Эта партия не меняет ваш рейтинг.
rating-games = По итогам { $count ->
    [one] { $count } партии
   *[other] { $count } партий
}.
rating-unsettled = Пока он примерный и может сильно измениться.
rating-chart = Ваш рейтинг был { $from }, а стал { $to }.
rating-before = После партии № { $number }
rating-now = Сейчас
rating-table = Партия за партией
column-game = Партия
column-rating = Рейтинг
column-change = Изменение
rating-suggested = Ближе всего к вашему рейтингу — «{ $level }».
rating-play = Сыграть: { $rules }
rating-first = Ваш первый рейтинг: { $rating }.
rating-wait = Ещё { $count ->
    [one] { $count } партия
    [few] { $count } партии
   *[many] { $count } партий
}, и у вас появится рейтинг.
