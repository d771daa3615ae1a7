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
date = { $day } { $month ->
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
} { $year }, { $time } UTC
filter = Filter
field-result = Result
any = Any
assisted = assisted
from-position = from a position
delete = Delete
delete-confirm = Delete this game for good?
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
move-number = Move { $number }
play-from-here = Play from here as { $mark }
step-first = Start
step-previous = Previous move
step-next = Next move
step-last = Last move
