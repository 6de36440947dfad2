"""Pages that only Tetris has: why a move was made, the workshop, the duel and the hall of fame."""
