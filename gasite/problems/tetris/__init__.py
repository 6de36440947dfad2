"""Pages that only Tetris has: why a move was made, the workshop, the race and the hall of fame."""
