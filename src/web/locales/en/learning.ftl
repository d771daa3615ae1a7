learning-title = What the computer has learned
learning-lead = Your Learner starts out knowing almost nothing. After each game it goes over the moves of both sides and keeps what they showed. Nobody else's games affect it.
learning-empty = Nothing yet. Finish a game against the Learner and come back.
learning-start = Play the Learner
learning-busy = Some games are still being studied. Reload in a moment to see them here.
see-learning = All it has learned
study-due = The computer is going over this game…
study-nothing = It found nothing to learn in this game.
study-little = It went over { $count ->
    [one] one position
   *[other] { $count } positions
} and adjusted its judgement only slightly.
mistake-losing = It found that { $played } on move { $ply } loses, and that { $better } is better.
mistake-missed-win = It found that { $played } on move { $ply } missed a win with { $better }.
mistake-doubtful = It lost after { $played } on move { $ply }, so it will not play that again; { $better } is worth a try.
learned-values = It has learned to value { $shape }.
learned-fears = It has learned to fear { $shape }.
learned-values-less = It now cares less about making { $shape }.
learned-fears-less = It now worries less about { $shape }.
lesson-used = It was about to play { $other }, but remembered this position and chose { $played }.
lesson-source = The game that taught it
curve-title = Its results against you
curve-summary = It scored { $percent }% in the last { $count ->
    [one] game
   *[other] { $count } games
}.
curve-legend = Each dot is a game: won by it at the top, lost at the bottom. The line is its score over ten games.
curve-games = Games
game-number = Game { $number }
as-table = Show as a table
shapes-title = Shapes, for { $length } in a row
leaning-values = It has come to value
leaning-fears = It has come to fear
leaning-values-less = It values less than at first
leaning-fears-less = It fears less than at first
line-open = an open { line-kind }
line-closed = a closed { line-kind }
line-any = a { line-kind }
line-kind = { $count ->
    [2] two
    [3] three
    [4] four
    [5] five
   *[other] line of { $count }
}
lines-any = { $count ->
    [2] twos
    [3] threes
    [4] fours
    [5] fives
   *[other] lines of { $count }
}
lines-open = two open { lines-any } at once
lines-closed = two { lines-any } at once
lines-mixed = { $first } with { $second }
lessons-title = { $count ->
    [one] One position it remembers
   *[other] { $count } positions it remembers
}
lessons-legend = The dashed frame is the move it made, the solid one the better move. Hard and Master heed these lessons too.
afresh-title = Start afresh
reset = Forget everything…
reset-warning = The computer will forget every lesson and shape, and play like a beginner again. Your games stay in the history. This cannot be undone.
reset-confirm = Yes, forget everything
rebuild = Study my games again…
rebuild-warning = The computer will learn anew from the games in your history, so whatever came from deleted games is dropped.
rebuild-confirm = Study them again
