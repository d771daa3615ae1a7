fault-renju-length = Renju is played only with five in a row.
foul-refused = In renju X may not play { $cell }: it would make { $foul }.
foul-overline = a line of six or more
foul-double-four = two fours at once
foul-double-three = two open threes at once
fault-rule = “{ $text }” is not a rule that is played here. The rules are freestyle, exact, caro and renju.
rules-under = { $board }, { $rule }
rule-freestyle = freestyle
rule-exact = exact
rule-caro = caro
rule-renju = renju
rule-exact-caro = exact caro
more-options = More options
field-rule = Rule
field-opening = Opening
options-explained = What these rules and openings are
choice-rule = { $rule ->
    [exact] Exact: no longer lines
    [caro] Caro: no closed-in lines
    [renju] Renju: X has fouls
   *[freestyle] Freestyle: any line wins
}
choice-opening = { $opening ->
    [balanced] Balanced: a near-even start
    [swap2] Swap2: choose sides later
   *[free] Free: the empty board
}
rule-title = { $rule ->
    [exact] Exact
    [caro] Caro
   *[renju] Renju
}
opening-title = { $opening ->
    [balanced] Balanced opening
   *[swap2] Swap2
}
help-link = { $title }: how it works
fault-opening = “{ $text }” is not an opening. Choose free, balanced or swap2.
fault-opening-moves = { $opening ->
    [balanced] A balanced opening puts down its own first stones.
   *[swap2] Swap2 starts from the empty board, or from the opener’s three stones.
} Leave the moves out, or choose the free opening.
forbidden-cells = Forbidden for X: { $cells }.
forbidden-many = The marked cells are forbidden for X.
line-too-long = { $mark } has { $count } in a row, but only exactly { $length } wins.
line-enclosed = { $mark } has { $count } in a row, but a line closed in at both ends does not win.
ending-no-winning-line = Neither side can make a winning line any more.
ending-only-fouls = Every empty cell is forbidden for X.
first-move-balanced = Pick any cell to begin. The first stones are put down for you.
balanced-ready = The first stones are down. Play on from here.
start-swap2 = { $opponent }, { $mark ->
    [X] you open
   *[O] you choose
}
start-opener = { $name } opens
swap-first-player = First player
swap-second-player = Second player
swap-place-three = Put down three stones: { $look ->
    [stones] black, white and black
   *[marks] X, O and X
}. Keep them even, because the other player then chooses a side. Next is { swap-stone }.
swap-first-choice = Choose your side; { swap-next }. Or add two stones, and let the other player choose.
swap-place-two = Put down two more stones, { $look ->
    [stones] white and black
   *[marks] O and X
}. Then the other player chooses a side. Next is { swap-stone }.
swap-last-choice = Two stones have been added. Choose your side; { swap-next }.
swap-await-three = The first player is putting down three stones.
swap-await-first-choice = The second player is choosing a side, or may add two stones.
swap-await-two = The second player is adding two stones, and then the first will choose a side.
swap-await-last-choice = The first player is choosing a side.
swap-take-two = Add two stones
swap-chosen-own = The sides are chosen: you play { swap-side }.
swap-chosen = The sides are chosen: whoever put down the first three stones plays { swap-side }.
error-not-a-choice = The choice must be x, o or two.
error-choice-due = A side has to be chosen before the next stone.
error-nothing-to-choose = There is nothing to choose right now.
error-no-more-stones = Two stones have been added already. Now choose a side.
error-sides-unchosen = That has to wait until the sides are chosen.
ending-resigned-unchosen = { $name } resigned before the sides were chosen.
swap-side = { $look ->
    [stones] { $mark ->
        [X] Black
       *[O] White
    }
   *[marks] { $mark }
}
swap-stone = { $look ->
    [stones] { $mark ->
        [X] black
       *[O] white
    }
   *[marks] { $mark }
}
swap-next = { $look ->
    [stones] White moves next
   *[marks] O moves next
}
swap-take = Play { swap-side }
