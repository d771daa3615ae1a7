# A name cannot be declined, and does not tell its bearer's gender: hence the present tense.
seat-named = { $name }
names-pair = { $x } — { $o }
turn-named = Ходит { $name }
result-named = Побеждает { $name }
field-name = Имя игрока { $mark }
fault-name-long = Имя слишком длинное. Самое большее — { $count } знака.
fault-name-control = В имени есть невидимый управляющий символ, например табуляция или перенос строки. Наберите его заново.
start-named = За X играет { $name }
