"""How large a club may grow. The page on clubs states these."""

CLUBS_OF_A_DRIVER = 20
MEMBERS = 1000
SEASONS = 50
ROUNDS = 60
CORRECTIONS = 2000
REASON_LENGTH = 300
COURSE_CHARACTERS = 20 * 2**20
"""It is for all the courses of one club's rounds together."""
