opponent-friend = С другом
choice-friend = С другом по ссылке
seat-free = Свободно
seat-friend = Друг
field-own-name = Ваше имя
field-clock = Время каждому
field-increment = Добавка за ход
fault-clock = Время каждого игрока — целое число секунд от { $least } до { $most }.
fault-increment = Добавка за ход — целое число секунд от { $least } до { $most }.
span-seconds = { $count } с
span-minutes = { $count } мин
span-days = { $count } { $count ->
    [one] день
    [few] дня
   *[many] дней
}
clock-none = Без часов
clock-untimed = Партия без часов, можно не спешить.
clock-terms = { $increment ->
    [0] У каждого { $time } на партию.
   *[other] У каждого { $time } на партию и ещё { $increment } с за каждый ход.
}
first-move-friend = Нажмите на поле, чтобы получить ссылку для друга.
turn-invite = Позовите друга
turn-invited = Вас зовут играть
turn-friend = Ход друга
invites = Друг зовёт вас сыграть
invites-named = { $name } зовёт вас сыграть
preview-title = { $who }: { $rules }
invitation-how = Отправьте эту ссылку. С вами сыграет тот, кто первым нажмёт «Сыграть».
invitation-copy = Скопировать ссылку
invitation-copied = Скопировано
invitation-share = Поделиться
invitation-local = Эта ссылка работает только на этом компьютере. Чтобы играть с двух, серверу нужен адрес, доступный обоим.
invitation-cancel = Отменить приглашение
join = Сыграть
watching-friends = Вы смотрите со стороны: места для вас в этой партии нет. Если вы один из игроков, откройте её в браузере, в котором играли.
waiting-title = Вас ждут
title-offer = У друга есть предложение
takeback-ask = Попросить ход назад
offer-received = Друг { $proposal ->
    [draw] предлагает ничью
    [takeback] просит вернуть ход
   *[rematch] предлагает реванш
}.
offer-question = { $proposal ->
    [draw] Согласны на ничью?
    [takeback] Разрешить другу переходить?
   *[rematch] Сыграть ещё раз?
}
offer-made = Вы { $proposal ->
    [draw] предложили ничью
    [takeback] попросили вернуть ход
   *[rematch] предложили реванш
}. Подождите ответа.
offer-declined = Друг не хочет { $proposal ->
    [draw] ничьей
    [takeback] возвращать ход
   *[rematch] реванша
}.
offer-accept = Да
offer-decline = Нет
offer-withdraw = Отменить предложение
rematch-open = Перейти к реваншу
friend-left = Друга больше нет в этой партии.
claim-later = Если друг не сделает хода за { $span }, вы сможете закончить партию своей победой.
claim-question = Друг уже давно не делает хода.
claim = Закончить и победить
ending-time = У { $loser ->
    [X] крестиков
   *[O] ноликов
} кончилось время.
ending-absence = { $loser ->
    [X] Крестики
   *[O] Нолики
} так и не сделали хода.
delete-own-copy = У друга партия останется, по этой же ссылке.
delete-resigns = Партия не окончена, поэтому удалить её — значит сдаться. Друг победит, и у него партия останется.
error-no-seat = У вас нет места в этой партии, поэтому можно только смотреть. Если вы один из игроков, откройте её в браузере, в котором играли.
error-game-full = Мест больше нет: кто-то уже сел играть. Вы можете смотреть.
error-already-seated = Вы уже играете в этой партии. Второе место — для друга.
error-friends-turn = Сейчас ход друга. Дождитесь его.
error-no-friend = На втором месте никого нет, и ответить вам некому.
error-no-offer = Это предложение уже не действует.
error-rematch-too-soon = Реванш можно предложить, когда партия закончится.
error-not-abandoned = Друг не опаздывает с ходом, поэтому так закончить партию нельзя.
error-no-hints = В партии с другом подсказок нет. Её можно будет разобрать потом.
error-not-between-friends = Это можно сделать только в партии с другом по ссылке.
error-crowded = Сейчас за партиями следит слишком много людей. Повторите чуть позже.
error-friend-has-joined = Друг уже присоединился, поэтому приглашение не отменено. Партия началась.
ending-time-draw = У { $loser ->
    [X] крестиков
   *[O] ноликов
} кончилось время, но { $mark ->
    [X] крестикам
   *[O] ноликам
} уже не собрать ряд, поэтому ничья.
