"""The dice of one race: a keyed hash of each roll's number, so that anyone can check them."""

import hashlib
import hmac
import secrets
from collections.abc import Sequence
from random import Random

from pacenote.core.chance import Roll


def fresh_seed() -> str:
    return secrets.token_hex(32)


def commitment(seed: str) -> str:
    """What is published at the start, to pin the seed without giving it away."""
    return hashlib.sha256(seed.encode()).hexdigest()


def mixed(seed: str, entropy: Sequence[str]) -> str:
    """The key of a race's dice: the seed, and below it a line from each seat."""
    return "\n".join((seed, *entropy))


def _number(seed: str, message: str) -> int:
    return int.from_bytes(hmac.digest(seed.encode(), message.encode(), "sha256"))


def throw(seed: str, number: int, roll: Roll) -> tuple[str, ...]:
    """The faces of the race's roll `number`, counted from 0."""
    return tuple(
        die.face_at(_number(seed, f"roll/{number}/{index}")) for index, die in enumerate(roll.dice)
    )


def bot_chance(seed: str, step: int) -> Random:
    """A bot's own randomness for one decision. It tells nothing about the dice."""
    return Random(_number(seed, f"bot/{step}"))
