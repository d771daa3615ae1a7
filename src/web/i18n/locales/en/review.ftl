review = Review
review-running = Analysing: { $done } of { $count } moves done.
review-waiting = Waiting for { $count ->
    [one] one other review
   *[other] { $count } other reviews
} to finish.
review-unsaved = The server cannot store this review; its disk may be full. You can read it now, but to try a move again, open it later.
review-skimmed = This game is long, so its first { $count ->
    [one] move was
   *[other] { $count } moves were
} only skimmed.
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
line-any = a { line-kind }
line-open = an open { line-kind }
line-kind = { $count ->
    [2] two
    [3] three
    [4] four
    [5] five
   *[other] line of { $count }
}
