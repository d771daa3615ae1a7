fault-renju-length = В рэндзю играют только до пяти в ряд.
foul-refused = В рэндзю крестикам нельзя ходить на { $cell }: получится { $foul }.
foul-overline = ряд из шести и больше
foul-double-four = вилка из двух четвёрок
foul-double-three = вилка из двух открытых троек
