import hashlib
import hmac
from collections import Counter

import pytest

from pacenote.core import dice
from pacenote.core.chance import Die, Roll

D6 = Die.of("die", dict.fromkeys("123456", 1))
PAIR = Roll("pair", 0, (D6, D6))


@pytest.mark.parametrize("key", ["", "seed", "k" * 63, "k" * 64, "k" * 65, "é" * 33, "a\nb" * 99])
def test_anyone_can_check_a_roll_from_the_seed(key):
    def number(message):
        return int(hmac.new(key.encode(), message.encode(), "sha256").hexdigest(), 16)

    expected = tuple(str(number(f"roll/7/{die}") % 6 + 1) for die in (0, 1))
    assert dice.throw(key, 7, PAIR) == expected
    assert dice.bot_seed(key, 7) == number("bot/7")


def test_the_commitment_is_the_seeds_sha_256():
    assert dice.commitment("seed") == hashlib.sha256(b"seed").hexdigest()


def test_fresh_seeds_are_long_and_differ():
    first, second = dice.fresh_seed(), dice.fresh_seed()
    assert first != second
    assert len(bytes.fromhex(first)) == 32


def test_two_dice_are_fair_and_independent():
    falls = Counter(dice.throw("seed", number, PAIR) for number in range(3600))
    chi_squared = sum((count - 100) ** 2 / 100 for count in falls.values())
    assert len(falls) == 36
    assert chi_squared < 66.6, "the 99.9th percentile, with 35 degrees of freedom"


def test_a_bots_seed_depends_on_the_seed_and_the_step_alone():
    cases = (("a", 1), ("a", 1), ("a", 2), ("b", 1))
    first, again, later, other = (dice.bot_seed(*case) for case in cases)
    assert first == again
    assert len({first, later, other}) == 3
