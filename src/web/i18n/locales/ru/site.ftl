title = Крестики-нолики и гомоку
nav = Разделы
nav-play = Игра
nav-history = Партии
nav-learning = Обучение
nav-help = Правила
back-to-play = Вернуться к игре
