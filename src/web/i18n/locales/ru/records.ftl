download = Скачать:
no-sgf-title = Это поле слишком велико для SGF
no-sgf = SGF вмещает поле не больше { $size }×{ $size }. Остальным форматам подходит любое.
import = Загрузить
import-title = Загрузка партий
field-file = Файл: список ходов, SGF, PSQ, JSON, PlayOK или RenLib
field-text = Или вставьте ходы, запись или ссылку с PlayOK либо Gomocalc
import-assumed = Эти два числа и правила нужны, только если их нет в самой записи. Партий в одном файле может быть до { $count }.
import-both = Есть и файл, и вставленный текст. Отправьте что-то одно.
import-neither = Запись пуста. Выберите файл или вставьте ходы.
record-none = Это не запись партии: начиная со строки 1 в ней нет ни одного хода. Нужен список ходов, SGF, PSQ, JSON, RenLib, запись или ссылка с PlayOK либо Gomocalc.
record-not-square = В записи поле { $width }×{ $height }, а здесь играют только на квадратных.
record-not-a-move = { $move } не удалось прочитать как клетку. Столбцы пишутся латинскими буквами.
record-out-of-turn = Ход { $number } должен быть за { $mark }: стороны ходят по очереди, первыми — крестики (чёрные).
record-pass = Ход { $number } — пас, а в этой игре пасовать нельзя.
record-uneven-setup = Начальную расстановку (чёрных: { $crosses }, белых: { $noughts }) нельзя получить, ходя по очереди с хода 1.
record-late-setup = На ходу { $number } запись добавляет или снимает камни вне очереди.
record-broken = Запись повреждена или обрывается.
record-too-deep = Вложенность вариантов в записи больше { $depth }.
record-off-board = { $move } выходит за поле { $size }×{ $size }.
record-taken = { $move } повторяет уже занятую клетку.
record-after-win = { $move } сделан после победы.
record-move = Ход { $text }
record-move-counted = Ход { $number }, { $text },
record-quoted = «{ $text }»
record-at-line = Строка { $line }. { $cause }
record-at-number = Строка { $line }, под номером { $number }. { $cause }
record-at-numbered-line = Строка с номером { $number } ({ $line }-я в тексте). { $cause }
record-in-game = Ничего не загружено: в файле ошибка в партии { $game }. { $cause }
record-no-side = { $move } не подписан. Поставьте X или O перед каждым ходом или не ставьте нигде.
record-misnumbered = Номер { $found } стоит не по порядку: здесь должен быть { $expected }. Пропущен ход или перепутан номер?
record-miscounted = Под этим номером { $found ->
    [0] нет ходов
    [one] { $found } ход
    [few] { $found } хода
   *[many] { $found } ходов
}, а нужно { $expected }. Ход пропущен или записан лишний?
record-too-many = В файле больше { $count } партий, поэтому ни одна не загружена. Разделите его на файлы поменьше.
record-renjunet = Это XML-база RenjuNet, а её условия не разрешают использовать её на сайтах.
record-pos = Похоже, это файл .pos, а такие здесь не читаются. Сохраните партию как SGF или библиотеку RenLib.
record-rec = Похоже, это файл .rec из Gomotur, а в нём не указан размер поля. Сохраните партию как PSQ.
record-playok-number = В этой ссылке PlayOK только номер партии, а ходов нет. Откройте её и вставьте сюда текст партии.
record-played-on = Сыграна: { $date }
record-rule-inferred = В записи не названы правила, а игра идёт дальше после слишком длинного ряда. Поэтому она прочитана по правилу «ровно»: более длинный ряд не выигрывает.
import-count = Загружено партий: { $count }. Это первая из них.
import-see-all = Показать все
import-from-file = Текст файла — в поле ниже. Исправьте его там или выберите файл заново.
import-rule = Правила
import-rule-unstated = Как в записи
piskvork-sizes = Piskvork открывает PSQ только на полях от { $smallest }×{ $smallest } до { $largest }×{ $largest }.
export-parts = Ваши партии не помещаются в один файл, поэтому они разделены на части:
export-part = Часть { $number }
ending-foul = Крестики проиграли из-за запрещённого хода: на { $cell } получается { $foul }.
ending-stated-win = В записи сказано, что выиграли { $mark ->
    [X] крестики
   *[O] нолики
}.
ending-stated-draw = В записи сказано, что была ничья.
