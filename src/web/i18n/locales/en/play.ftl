board = Board
tools = Game controls
rules = { $size }×{ $size }, { $length } in a row
in-a-row = { $length } in a row
more = Type a move, look and sound
seat-you = You
seat-visitor = Player
seat-x = First player
seat-o = Second player
opponent-learner = Rival
opponent-level = Level { $level }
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
ending-agreed = Both sides agreed to a draw.
score-draws = Draws
draw-offer = Offer a draw
draw-confirm = Do you both agree to a draw?
draw-declined = The computer says no to a draw. It wants to play on.
draw-offered = The computer offers a draw.
draw-accept = Accept the draw
draw-decline = Decline
given-moves = { $count ->
    [one] The first move was
   *[other] The first { $count } moves were
} set up, not played here, so this game is in no score or rating.
effort-now = The Rival is { $degree ->
    [light] taking it easy
    [fair] holding back
    [hard] trying hard
   *[all] doing its best
}: { $percent }% effort.
effort-past = The Rival { $degree ->
    [light] took it easy
    [fair] held back
    [hard] tried hard
   *[all] did its best
}: { $percent }% effort.
all-out = New game, all out
undo = Undo
resign = Resign
resign-confirm = Resign this game?
rematch = Rematch
resume = Continue
retry = Try again
field-cell = Type a move
play-cell = Play
view-overview = The whole board: click to go there
view-zoom-in = Zoom in
view-zoom-out = Zoom out
view-show = Show { $cell }
view-tap-again = Tap { $cell } again to play it
assisted-note = This game is marked as assisted: it had a hint, an undo or analysis. It is not rated.
