import hashlib
import hmac
from collections import Counter

from pacenote.core import dice
from pacenote.core.chance import Die, Roll

D6 = Die.of("die", dict.fromkeys("123456", 1))
PAIR = Roll("pair", 0, (D6, D6))


def test_anyone_can_check_a_roll_from_the_seed():
    digests = (hmac.new(b"seed", f"roll/7/{die}".encode(), "sha256") for die in (0, 1))
    expected = tuple(str(int(digest.hexdigest(), 16) % 6 + 1) for digest in digests)
    assert dice.throw("seed", 7, PAIR) == expected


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


def test_a_bots_chance_depends_on_the_seed_and_the_step_alone():
    cases = (("a", 1), ("a", 1), ("a", 2), ("b", 1))
    first, again, later, other = (dice.bot_chance(*case).random() for case in cases)
    assert first == again
    assert len({first, later, other}) == 3
