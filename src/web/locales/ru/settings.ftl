new-game = Новая игра
presets = Быстрый старт
field-size = Размер поля
field-win-length = Длина победной линии
field-opponent = Противник
field-side = Вы играете
field-moves = Ходы, начиная с крестиков
from-moves = Начать с позиции
choice-learner = Соперник: растёт вместе с вами
choice-level = Уровень { $level }: { $level ->
    [1] Малыш
    [2] Новичок
    [3] Непоседа
    [4] Умник
    [5] Тактик
    [6] Упрямец
    [7] Любитель
    [8] Хитрец
    [9] Знаток
    [10] Эксперт
    [11] Ветеран
   *[12] Мастер
}
choice-human = Вдвоём за одним экраном
field-pace = Соперник играет
pace-even = На равных
pace-full = В полную силу
side-x = За X
side-o = За O
side-random = По жребию
fault-size = Размер поля должен быть целым числом от 3 до 100.
fault-win-length = Длина победной линии должна быть целым числом от 3 до размера поля, то есть до { $size }.
fault-opponent = Противника «{ $text }» нет. Выберите из списка.
fault-side = Стороны «{ $text }» нет. Укажите x, o или random.
fault-pace = «{ $text }» — не темп игры. Выберите even или full.
