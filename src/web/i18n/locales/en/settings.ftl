new-game = New game
settings = Another board or opponent
start-game = Start the game
outlook-first-wins = With perfect play, X can always win on this board.
outlook-draw = With best play, this board is a draw.
outlook-long = A long game, and a draw with best play.
presets = Quick start
field-size = Board size
field-win-length = Win length
field-opponent = Opponent
field-side = You play
field-moves = Moves, X first
from-moves = Start from a position
choice-learner = Rival: grows with you
choice-level = Level { $level }: { $level ->
    [1] Tiny
    [2] Easy
    [3] Watchful
    [4] Steady
    [5] Medium
    [6] Stubborn
    [7] Crafty
    [8] Hard
    [9] Sharp
    [10] Expert
    [11] Veteran
   *[12] Master
}
choice-human = Two players at this screen
field-pace = The Rival plays
pace-even = To match you
pace-full = All out
side-x = X, first
side-o = O, second
side-random = Random
fault-size = The board size must be a whole number from 3 to 100.
fault-win-length = The win length must be a whole number from 3 to the board size, { $size }.
fault-opponent = There is no opponent called “{ $text }”. Choose one from the list.
fault-side = “{ $text }” is not a side. Choose x, o or random.
fault-pace = “{ $text }” is not a pace. Choose even or full.
