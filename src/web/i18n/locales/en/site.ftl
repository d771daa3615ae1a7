title = Tic-tac-toe and gomoku
nav = Sections
nav-play = Play
nav-history = History
nav-learning = Learning
nav-help = Rules
back-to-play = Back to the board
