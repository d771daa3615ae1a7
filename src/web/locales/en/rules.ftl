fault-renju-length = Renju is played only with five in a row.
foul-refused = In renju X may not play { $cell }: it would make { $foul }.
foul-overline = a line of six or more
foul-double-four = two fours at once
foul-double-three = two open threes at once
