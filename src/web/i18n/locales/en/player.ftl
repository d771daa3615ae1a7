player-title = Your rating
player-lead = A rating is a number for how well you play. It goes up when you beat the computer and down when you lose. It comes from games of five in a row on boards of { $smallest }×{ $smallest } or larger (for caro, { $caro }×{ $caro }), and each rule has its own. Games with help, and games from a position, are left out.
player-empty = No rating yet. Finish { $count } such games against the computer to get one.
rating-news = Your rating after this game: { $rating } ({ $change }).
rating-cut-short = The server was busy, so the computer had less time to think than usual. This game does not change your rating.
rating-games = From { $count ->
    [one] { $count } game
   *[other] { $count } games
}.
rating-unsettled = It is still a rough guess, and may change a lot.
rating-chart = Your rating went from { $from } to { $to }.
rating-before = After game { $number }
rating-now = Now
rating-table = Game by game
column-game = Game
column-rating = Rating
column-change = Change
rating-suggested = The nearest to your rating is { $level }.
rating-play = Play it on { $rules }
rating-first = Your first rating: { $rating }.
rating-wait = { $count ->
    [one] One more game
   *[other] { $count } more games
}, and you will have a rating.
