review = Review
refresh = Refresh
review-running = Analysing: { $done } of { $count } moves done.
review-waiting = Waiting for { $count ->
    [one] one other review
   *[other] { $count } other reviews
} to finish.
review-skimmed = This game is long, so its first { $count ->
    [one] move was
   *[other] { $count } moves were
} only skimmed.
review-legend = A move is blamed only where a forced win is proved. The dashed frame is the move played, the solid one a better move, and the numbers are the forced line.
chart-title = Who stood better
chart-ahead = { $mark } wins
chart-even = Even
chart-move = After move
chart-chances = X's chances
chart-summary = { $count ->
    [0] No move is proved to be a mistake.
    [one] One move changed the outcome; it is the dot on the chart.
   *[other] { $count } moves changed the outcome; they are the dots on the chart.
}
verdict-losing = loses
verdict-missed = misses a win
forced-line = The forced line: { $moves }
on-the-board = Show in the game
allowed-forces = { $played } allowed a forced win in { move-count }, starting with { $cell }. Better was { $better }.
missed-forces = { $better } would have forced a win in { move-count }.
retry-all = Try the mistakes again
retry-find-win = The game went { $played }. Find a move that wins.
retry-find-defence = The game went { $played }, which loses. Find a move that holds.
retry-right = Yes, { $cell } works
retry-wrong = Not { $cell }; try another
retry-show = Show the answer
retry-next = Next mistake
back-to-review = Back to the review
hint = Hint
hint-wins-completes = Hint: { $cell } wins at once, completing { $from }–{ $to }.
hint-wins-opens = Hint: { $cell } extends { $line } on { $from }–{ $to } so that it cannot be stopped.
hint-wins-double = Hint: { $cell } makes two threats at once, and wins.
hint-wins-forces = Hint: { $cell } forces a win in { move-count }.
hint-stops-completes = Hint: { $cell } blocks { $line } on { $from }–{ $to }.
hint-stops-opens = Hint: { $cell } blocks { $line } on { $from }–{ $to }.
hint-stops-double = Hint: { $cell } takes the cell where the other side would make two threats at once.
hint-stops-one = Hint: { $cell } blocks one winning cell, but the other side can still win at { $other }.
hint-resists = Hint: best play beats you now, but { $cell } holds out longest.
hint-holds = Hint: { $cell } keeps the draw, which is the most that best play allows.
hint-threatens = Hint: { $cell } makes a threat that has to be answered.
hint-defends = Hint: { $cell } takes the cell where the other side would make a threat.
hint-builds = Hint: nothing is urgent, and { $cell } leaves you the best prospects.
as-table = Show as a table
line-any = a { line-kind }
line-open = an open { line-kind }
line-kind = { $count ->
    [2] two
    [3] three
    [4] four
    [5] five
   *[other] line of { $count }
}
