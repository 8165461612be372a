"""A track on paper: the board, the course sheet, pit boards, markers and counters."""
