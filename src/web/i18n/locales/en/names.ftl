seat-named = { $name }
names-pair = { $x } – { $o }
turn-named = { $name }'s turn
result-named = { $name } won
field-name = { $mark }'s name
fault-name-long = This name is too long. It can have at most { $count } characters.
fault-name-control = This name has an invisible control character in it, such as a tab or a line break. Type it again.
start-named = { $name } plays X
