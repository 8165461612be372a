"""A track prints as the board, the course sheet, pit boards, markers and counters."""
