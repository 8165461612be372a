import pytest

from pacenote.kit.times import clock


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (0, "0:00"),
        (187, "3:07"),
        (44.88, "0:44.88"),
        (59.999, "1:00"),
        (-4, "-0:04"),
        (-0.001, "0:00"),
        (3700, "61:40"),
    ],
)
def test_clock(seconds, text):
    assert clock(seconds) == text
