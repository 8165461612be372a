"""Chapter 8: flats and repairs."""

from msgspec.structs import replace

from pacenote.games.rallyman.state import Car

MOST_FLATS = 2
"""8.1"""
MOST_DAMAGE = 4
"""7.4"""


def can_mend(car: Car) -> bool:
    return car.spare and car.flats > 0


def can_mend_on_stage(car: Car) -> bool:
    """8.2"""
    return car.gear <= 1 and can_mend(car)


def mended(car: Car, seconds: int) -> Car:
    """8.2 and 8.3"""
    return replace(car, spare=False, flats=car.flats - 1, gear=0, chrono=car.chrono + seconds)


def serviced(car: Car) -> Car:
    """8.4"""
    return replace(car, damage=0, flats=0, spare=True)
