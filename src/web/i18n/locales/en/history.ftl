history-title = Your games
history-empty = No games yet. Each one you play is kept here.
history-no-match = No game matches this filter.
game-count = { $count ->
    [one] { $count } game
   *[other] { $count } games
}
move-count = { $count ->
    [one] { $count } move
   *[other] { $count } moves
}
date = { $day }, { $time } UTC
day = { $day } { $month ->
    [1] January
    [2] February
    [3] March
    [4] April
    [5] May
    [6] June
    [7] July
    [8] August
    [9] September
    [10] October
    [11] November
   *[12] December
} { $year }
filter = Show
filter-title = Filter
filter-clear = Show all games
any-result = Any result
any-opponent = Any opponent
any-board = Any board
totals-computer = Against the computer
totals-wins-of = Wins for { $mark }
totals-by-opponent = By opponent
game-actions = Replay, download or delete
delete-title = Delete this game?
delete-warning = It cannot be brought back. To keep a copy, download it first.
delete-cancel = Keep it
field-result = Result
assisted = assisted
from-position = from a position
delete = Delete
pages = Pages
newer = ← Newer
older = Older →
totals = Totals
totals-human = Two players (for X)
column-won = Won
column-drawn = Drawn
column-lost = Lost
column-playing = Open
replay = Replay
move-of = Move { $ply } of { $count }
earlier-moves = Earlier moves
later-moves = Later moves
play-from-here = Play from here as { $mark }
step-first = Start
step-previous = Previous move
step-next = Next move
step-last = Last move
history-import = Import
game-damaged = A damaged game
game-damaged-about = The server cannot read this game, so it cannot be shown or downloaded. Whoever runs the server may be able to mend it.
