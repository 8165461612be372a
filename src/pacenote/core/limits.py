"""The sizes past which input is refused at once."""

COURSE_BYTES = 1024 * 1024
RECORD_BYTES = 20 * 1024 * 1024
NESTING = 32
SPACES = 1000
NAME_LENGTH = 60
