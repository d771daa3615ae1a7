look = How the board looks
look-marks = X and O
look-stones = Stones
record-cut = The game is too long to list in full. Download it to get every move.
