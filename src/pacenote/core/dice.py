"""The dice of one race: a keyed hash of each roll's number, so that anyone can check them."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256

from pacenote.core.chance import Roll
from pacenote.core.errors import BadInput
from pacenote.core.language import tr

_BLOCK = sha256().block_size
_INNER_PAD, _OUTER_PAD = (bytes(byte ^ pad for byte in range(256)) for pad in (0x36, 0x5C))


@dataclass(frozen=True)
class Dice:
    commitment: str
    seed: str | None
    """It is none in the export of an unfinished race, which replays but cannot roll on."""
    first_roll: int = 0
    """Rolls before this one were copied from another race, and are not this seed's."""
    entropy: tuple[str, ...] = ()
    """Each seat added one of these after the commitment, so that nobody chose the dice."""

    @classmethod
    def seeded(cls, seed: int | str | None, first_roll: int = 0) -> "Dice":
        text = fresh_seed() if seed is None else str(seed)
        return cls(commitment(text), text, first_roll)

    @cached_property
    def key(self) -> str:
        """Return the seed, and below it a line from each seat."""
        if self.seed is None:
            raise BadInput(tr("this record does not hold its dice"), tr("Race on with fresh ones"))
        return "\n".join((self.seed, *self.entropy))


def fresh_seed() -> str:
    return secrets.token_hex(32)


def commitment(seed: str) -> str:
    """Return what is published at the start, to pin the seed without giving it away."""
    return sha256(seed.encode()).hexdigest()


def throw(key: str, number: int, roll: Roll) -> tuple[str, ...]:
    """Return the faces of the race's roll `number`, counted from 0."""
    digest = _hmac(key)
    faces: tuple[str, ...] = ()
    for die in roll.dice:
        faces += (die.face_at(digest(b"roll/%d/%d" % (number, len(faces)))),)
    return faces


def bot_seed(key: str, step: int) -> int:
    """Return a bot's own random number for one decision. It tells nothing about the dice."""
    return _hmac(key)(b"bot/%d" % step)


@lru_cache(maxsize=256)
def _hmac(key: str) -> Callable[[bytes], int]:
    """Return HMAC-SHA-256 with its key hashed once: `hmac.digest` takes over twice as long."""
    secret = key.encode()
    block = (secret if len(secret) <= _BLOCK else sha256(secret).digest()).ljust(_BLOCK, b"\0")
    keyed_inner = sha256(block.translate(_INNER_PAD))
    keyed_outer = sha256(block.translate(_OUTER_PAD))
    as_number = int.from_bytes  # It would be bound anew for each digest.

    def digest(message: bytes) -> int:
        inner, outer = keyed_inner.copy(), keyed_outer.copy()
        inner.update(message)
        outer.update(inner.digest())
        return as_number(outer.digest())

    return digest
