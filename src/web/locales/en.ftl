title = Tic-tac-toe and gomoku
nav = Sections
nav-play = Play
nav-history = History
nav-learning = Learning
nav-help = Rules
back-to-play = Back to the board

## The board and the game

board = Board
tools = Game controls
rules = { $size }×{ $size }, { $length } in a row
in-a-row = { $length } in a row
goal = Get { $length } in a row across, down or diagonally. Longer lines count too.
seat-you = You
seat-visitor = Player
seat-x = First player
seat-o = Second player
opponent-learner = Learner
opponent-easy = Easy
opponent-medium = Medium
opponent-hard = Hard
opponent-master = Master
opponent-human = Two players
first-move = Pick any cell to begin.
played = { $mark } played { $cell }.
turn-yours = Your turn
turn-mark = { $mark } to move
turn-computer = The computer is to move
thinking = Thinking…
result-won = You won
result-lost = You lost
result-drawn = Draw
result-playing = In progress
result-mark = { $mark } won
ending-line = { $mark } wins with { $count } in a row, { $from }–{ $to }.
ending-resigned = { $loser } resigned, so { $mark } wins.
ending-draw = Neither side can complete a line any more.
undo = Undo
resign = Resign
resign-confirm = Resign this game?
rematch = Rematch
resume = Continue
retry = Try again
field-cell = Type a move
play-cell = Play
view = View of the board
view-overview = The whole board: click to go there
view-zoom-in = Zoom in
view-zoom-out = Zoom out
view-last = Go to last move
view-show = Show { $cell }
view-tap-again = Tap { $cell } again to play it

## Settings

new-game = New game
presets = Quick start
field-size = Board size
field-win-length = Win length
field-opponent = Opponent
field-side = You play
field-moves = Moves, X first
from-moves = Start from a position
choice-learner = Learner: grows with your games
choice-easy = Easy: overlooks things
choice-medium = Medium: sees threats
choice-hard = Hard: plans ahead
choice-master = Master: full strength
choice-human = Two players at this screen
side-x = X, first
side-o = O, second
side-random = Random
fault-size = The board size must be a whole number from 3 to 100.
fault-win-length = The win length must be a whole number from 3 to the board size, { $size }.
fault-opponent = There is no opponent called “{ $text }”. Choose one from the list.
fault-side = “{ $text }” is not a side. Choose x, o or random.

## History and replay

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

## Learning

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

## Review and hints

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
allowed-completes = { $played } left { $line } on { $from }–{ $to }, which { $cell } completes. Better was { $better }.
allowed-opens = { $played } left { $line } on { $from }–{ $to }: after { $cell } it cannot be stopped. Better was { $better }.
allowed-double = { $played } allowed { $cell }, which makes two threats at once. Better was { $better }.
allowed-forces = { $played } allowed a forced win in { move-count }, starting with { $cell }. Better was { $better }.
missed-completes = { $better } would have won at once, completing { $line } on { $from }–{ $to }.
missed-opens = { $better } would have won: it extends { $line } on { $from }–{ $to } so that it cannot be stopped.
missed-double = { $better } would have won: it makes two threats at once.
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
hint-resists = Hint: best play beats you now, but { $cell } holds out longest.
hint-holds = Hint: { $cell } keeps the draw, which is the most that best play allows.
hint-threatens = Hint: { $cell } makes a threat that has to be answered.
hint-defends = Hint: { $cell } takes the cell where the other side would make a threat.
hint-builds = Hint: nothing is urgent, and { $cell } leaves you the best prospects.

## Records

download = Download:
no-sgf-title = This board is too large for SGF
no-sgf = SGF stops at { $size }×{ $size }. The other formats hold any board.
import = Import
import-title = Import a game
import-heading = Bring a record
field-file = A move list, SGF, PSQ or JSON file
field-text = Or paste it here
import-assumed = The two numbers apply only where the record does not state its own.
import-both = There is both a file and pasted text. Send one at a time.
import-neither = The record is empty. Choose a file or paste the moves.
import-first = The file held several games. This is the first of them.
record-none = This is not a game record: no moves were found in it, from line 1 on. A move list, SGF, PSQ or JSON is needed.
record-not-square = The record's board is { $width }×{ $height }. Only square boards can be played here.
record-not-a-move = Line { $line }: move { $number }, “{ $text }”, cannot be read as a cell.
record-out-of-turn = Move { $number } should be { $mark }'s: the sides must alternate, X (black) first.
record-pass = Move { $number } is a pass, which this game does not have.
record-uneven-setup = The set-up stones, { $crosses } black and { $noughts } white, cannot have been played in turn from move 1.
record-late-setup = At move { $number } the record adds or removes stones out of turn.
record-broken = The record is damaged or cut short at line { $line }.
record-too-deep = The record's variations are nested more than { $depth } deep.
record-off-board = Move { $number }, { $cell }, is off the { $size }×{ $size } board.
record-taken = Move { $number }, { $cell }, repeats a cell that is already taken.
record-after-win = Move { $number }, { $cell }, comes after the game was won.

## How to play

help-title = How to play
help-rules-title = The rules
help-rules = Take turns putting your mark on an empty cell; X goes first. The first to get a line of the win length or longer, across, down or diagonally, wins. As soon as no line is possible for either side, it is a draw.
help-tactics-title = How to win
help-tactics = One threat can be blocked; two at once cannot. In five in a row, block a three with both ends open straight away: a move later it is too late.
help-learner-title = An opponent that learns
help-learner = The Learner starts weak and studies every game you finish with it. The other opponents keep their strength, though Hard and Master will not repeat a game they lost to you.
help-controls-title = Controls
help-controls = Click a cell, or type its name, such as h8. Where cells are small, the first tap previews a move and the second plays it. On a keyboard, Tab reaches the board; the arrows, Home, End, Page Up and Page Down move about it; Enter or Space plays. In a replay, the left and right arrows step through the game.

## Refusals

status-403 = Not allowed
status-404 = Not found
status-405 = Not that way
status-409 = Not possible now
status-413 = Too large
status-422 = That did not work
status-429 = Too fast
status-500 = Something broke
status-503 = Please wait a moment
error-no-such-game = There is no such game. It may have been deleted, or the link may be cut short.
error-no-such-page = There is no page at this address.
error-wrong-method = This address does not take that kind of request. Use the buttons on the game's page.
error-not-owner = Only the player who started this game can change it. If that is you, use the same browser, with cookies allowed.
error-cross-site = This request came from another site, so it was refused.
error-stale = The board has changed since you last saw it, so nothing was done. This is the current position.
error-still-playing = A game against the computer can be reviewed once it is over.
error-finished = This game is already over.
error-not-your-turn = It is the computer's turn. Wait for its move.
error-nothing-to-undo = You have no move to take back yet.
error-off-board = { $cell } is off this { $size }×{ $size } board.
error-taken = { $cell } is already taken.
error-no-cell = No cell was given. Name a column and a row, such as b2.
error-not-a-cell = “{ $text }” is not a cell. Name a column and a row, such as b2.
error-ambiguous-cell = “{ $text }” is in Cyrillic and could mean { $first } or { $second }. Type the column as a Latin letter.
error-cyrillic-cell = “{ $text }” is in Cyrillic and matches no cell of this board. Type the column as a Latin letter.
error-too-fast = Too many requests are coming from your address. Nothing was changed; try again in { $seconds } s.
error-bad-field = “{ $text }” is not a valid value for { $name }.
error-malformed = The request could not be read: { $cause }.
error-too-large = That is over the limit of 1 MiB.
error-busy = The computer is busy with other games. Nothing is lost: try again in a moment.
error-search-failed = The computer could not work this out. Try again.
error-store = The server cannot store games right now; its disk may be full or read-only. Nothing was changed. Try again shortly.
error-damaged = Something that the server stored cannot be read. Tell whoever runs it: the table is { $table }, and the row has { $row }.
error-internal = The server made a mistake. Your games are safe.
error-offline = The server cannot be reached. Check the connection and try again.
