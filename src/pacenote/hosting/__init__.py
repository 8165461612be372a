"""A hosted race: its log, its take-backs and its bots' turns. No HTTP."""
