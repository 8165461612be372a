"""The rules of one turn, compiled: from moments in a turn to the tape that values them.

A moment is packed into one number. Moments that must come to the same thing share their steps,
and that is where the speed comes from: most throws of a time attack leave the same choice.
"""

from itertools import takewhile

import numpy as np

from pacenote.games.rallyman.solver import tape
from pacenote.games.rallyman.solver.tape import Floats, Ints, Shorts
from pacenote.kit.solving.compiled import inner, kernel

# The kinds of moment. The first three are `_settled` into others, and the last four end the turn.
CLEAR, HAZARD, ONWARD, OPENING, NEXT_DIE, NAMED, ROLLING, THROWING, OFFERING, DRAWING = range(10)
GIVING_UP, LOSING, CARD_BACK, RESTING, STOPPING, RETIRING, MENDING = range(10, 17)

# Where each field begins. HAND is the dice still to be had. ROOM is how many gear dice may yet be
# played, or in a time attack how many flats its gas dice can bear.
NOTE, GEAR, HAND, SHOWING, HAZARDS, SECURED, ROOM, ATTACK, SPACE = 5, 8, 11, 18, 25, 27, 30, 33, 34
BODY, WHERE, FACES = -1 << GEAR, -1 << SPACE | 7 << GEAR, 127 << SHOWING | 3 << HAZARDS
GAS = 32
# The NOTE of a die is its landing's trouble, and BY_GAS. That of a turn's end is its damage.
JUMP, TOO_FAST, CRASH, BY_GAS = 1, 2, 3, 4
FIRST, SAFE = 1, 2  # of a NEXT_DIE: it is the turn's first; no hazard can lose control
LOST, THROWN = 1, 2  # of a DRAWING

# The columns of `ground`, which has a row for each space. LIKE is the last space with the same
# road ahead. From FALLS, for each back of a card: the space that it leads to, and damage or CUT.
LIKE, LIMIT, SHORTCUT, FALLS, CUT = 0, 1, 2, 3, -1
# Where each of the `figures` begins. Those for dice and gears are indexed by them.
HAZARD_ODDS, CARDS, BACKS, LOSS_SECONDS, SPARE_SECONDS, FLAT_ODDS = 0, 6, 12, 30, 31, 32
MAY_ATTACK, MAY_SECURE, MAY_SISU = 33, 34, 35
# The columns of `ahead`, all as bits. Which of the next dice could meet each of three things;
# then by gear and gas dice, the sets of gear dice that have a clean line.
SNOW, JUMPS, SHORTCUTS, CLEAN = 0, 1, 2, 3
SIZES = np.array([(hand & 31).bit_count() + (hand >> 5) for hand in range(128)])
LACKING = np.array([0, 0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF, 0x0000FFFF])
"""These are, as bits, the sets without each gear die."""


def _left(die: int, room: int, gears: int) -> int:
    """Die by die, a gear die leaves only the unbroken runs above and below it."""
    left = 0
    for run in range(die + 1, min(6, die + room)), range(die - 1, max(0, die - room), -1):
        for gear in takewhile(lambda gear: gears >> gear - 1 & 1, run):
            left |= 1 << gear - 1
    return left


LEFT = np.array([_left(*each) for each in np.ndindex(6, 6, 32)], np.int8).reshape(6, 6, 32)


@inner
def _survey(lands: Shorts, ground: Shorts, ahead: Ints, space: int, last: int) -> None:
    for way in range(6 * 12):
        gear, die = way // 12, way % 12 >> 1
        then, clean = die or gear, CLEAN + 3 * gear
        ahead[space, clean] |= 1
        landing = lands[space, then, way & 1]
        if landing < 0 or abs(then - gear) > 1 or landing & 3 >= TOO_FAST:
            continue
        there = landing >> 2
        on = min(ground[there, LIKE], last)
        ahead[space, SNOW] |= ahead[on, SNOW] << 1 | 3 - ground[there, LIMIT]
        ahead[space, JUMPS] |= ahead[on, JUMPS] << 1 | landing & 3
        ahead[space, SHORTCUTS] |= ahead[on, SHORTCUTS] << 1 | ground[there, SHORTCUT]
        for gas in range(3 if die else 2):
            sets = ahead[on, CLEAN + 3 * then + gas]
            if die:
                ahead[space, clean + gas] |= (sets & LACKING[die]) << (1 << die - 1)
            else:
                ahead[space, clean + gas + 1] |= sets


@inner
def _settled(ground: Shorts, ahead: Ints, moment: int) -> int:
    """3.2: what follows a die's face, with all that can no longer matter taken out."""
    kind, trouble, space, moment = moment & 31, moment >> NOTE & 3, moment >> SPACE, moment & BODY
    if trouble >= TOO_FAST:
        return RETIRING if trouble == CRASH else moment & WHERE | LOSING
    if kind == HAZARD:
        if trouble or (moment >> HAZARDS & 3) + 1 >= ground[space, LIMIT]:
            return moment & ~FACES | OFFERING
        moment += 1 << HAZARDS
    if kind != ONWARD and ground[space, SHORTCUT]:
        return moment | DRAWING
    space, hand = int(ground[space, LIKE]), moment >> HAND & 127
    moment = moment & ~(-1 << SPACE) | space << SPACE
    if not hand or space == len(ground) - 1:
        return moment & WHERE | STOPPING
    threats, reach = SIZES[hand], (1 << SIZES[hand]) - 1
    if moment >> ATTACK & 1:
        threats = SIZES[moment >> SHOWING & 127]
        if hand < GAS or not ahead[space, SHORTCUTS] & reach >> 1:
            moment = moment & ~(7 << ROOM) | 2 << ROOM
    if threats and (moment >> HAZARDS & 3) + threats >= (2 if ahead[space, SNOW] & reach else 3):
        return moment | NEXT_DIE
    if ahead[space, JUMPS] & reach:
        return moment & ~(3 << HAZARDS) | NEXT_DIE
    return moment & ~(FACES | 7 << SECURED) | NEXT_DIE | SAFE << NOTE


@inner
def _expand(
    lands: Shorts, ground: Shorts, figures: Floats, ahead: Ints, moment: int,
    nexts: Ints, shares: Floats, end: int,
) -> tuple[int, int]:  # fmt: skip
    """Add the moments that follow from `end` on, each with its chance or the markers gained.

    Returns the kind of step that joins them, and the new end. `shares` are zero from `end` on.
    """
    kind, note, space, gear = moment & 31, moment >> NOTE & 7, moment >> SPACE, moment >> GEAR & 7
    hand, showing, room = moment >> HAND & 127, moment >> SHOWING & 127, moment >> ROOM & 7
    attack, begin, body, where = moment >> ATTACK & 1, end, moment & BODY, moment & WHERE
    if kind == NEXT_DIE:
        for way in range(12):
            die = way >> 1
            then, bit = (die, 1 << die - 1) if die else (gear, GAS)
            held = hand & bit != 0 and attack + room > 0 if die else hand >= GAS
            landing = lands[space, then, way & 1]
            if not held or abs(then - gear) > 1 or landing < 0:
                continue
            there, trouble, rest = landing >> 2, landing & 3, hand - bit
            moved = body & ~(WHERE | 127 << HAND) | there << SPACE | then << GEAR | trouble << NOTE
            if not attack:
                if die:
                    rest = hand & -GAS | LEFT[die, room, hand & 31]
                    moved = moved & ~(7 << ROOM) | 5 << ROOM
                named = NAMED if die else NAMED | BY_GAS << NOTE
                sure = note == SAFE or trouble >= TOO_FAST
                nexts[end] = moved | rest << HAND | (CLEAR if sure else named)
                end += 1
                continue
            clean = ahead[ground[there, LIKE], CLEAN + 3 * then + (rest >> 5)] >> (rest & 31) & 1
            if clean and trouble < TOO_FAST:
                marked = showing >> die - 1 & 1 if die else showing >> 5
                if marked < (1 if die else hand >> 5):
                    nexts[end] = moved | rest << HAND | CLEAR
                    end += 1
                if marked:
                    nexts[end] = moved - (bit << SHOWING) | rest << HAND | HAZARD
                    end += 1
        nexts[end] = where | STOPPING
        return tape.LEAST, end + (end == begin or not (attack or note == FIRST))
    if kind == NAMED:
        nexts[end] = moment - NAMED + ROLLING
        nexts[end + 1] = moment - NAMED + CLEAR + (1 << SECURED)
        shares[end + 1] = -figures[MAY_SECURE] * (1 + (moment >> SECURED & 7))
        return tape.LEAST, end + 1 + (shares[end + 1] < 0)
    if kind == ROLLING:
        odds = figures[HAZARD_ODDS + (0 if note & BY_GAS else gear)]
        nexts[end], nexts[end + 1] = moment - ROLLING + CLEAR, moment - ROLLING + HAZARD
        shares[end], shares[end + 1] = 1 - odds, odds
        return tape.MIX, end + 2
    if kind == THROWING:
        nexts[end], shares[end], end = body | ONWARD, 1, end + 1
        for each in range(7):
            die, bit = (each + 1, 1 << each) if each < 5 else (0, GAS)
            if hand & bit if die else hand >> 5 > each - 5:
                for fall in range(begin, end):
                    nexts[end] = nexts[fall] + (bit << SHOWING)
                    shares[end] = shares[fall] * figures[HAZARD_ODDS + die]
                    shares[fall] -= shares[end]
                    end += 1
        return tape.MIX, end
    if kind == OPENING:
        nexts[end], nexts[end + 1] = body | NEXT_DIE | FIRST << NOTE, space << SPACE | MENDING
        end += 1 + (gear <= 1)
        for named in range(3, hand + 1 if figures[MAY_ATTACK] else 0):
            clean = ahead[space, CLEAN + 3 * gear + (named >> 5)] >> (named & 31) & 1
            if clean and SIZES[named] > 1 and SIZES[named & 31] <= room:
                meets = named >= GAS and ahead[space, SHORTCUTS] & (1 << SIZES[named] - 1) - 1 != 0
                bears = (hand >> 5) - (named >> 5) if meets else 2
                nexts[end] = where | THROWING | named << HAND | bears << ROOM | 1 << ATTACK
                shares[end] = SIZES[named]
                end += 1
        return tape.LEAST, end
    if kind == OFFERING:
        nexts[end] = where | (DRAWING | LOST << NOTE if ground[space, SHORTCUT] else LOSING)
        nexts[end + 1] = body | CLEAR
        return (tape.SISU, end + 2) if figures[MAY_SISU] else (tape.LEAST, end + 1)
    if kind == DRAWING:
        nexts[end] = nexts[end + 1] = body | ONWARD
        if note:
            nexts[end] = where | LOSING if note == LOST else space << SPACE | RESTING
            nexts[end + 1] = nexts[end]
        elif hand >= GAS and attack and not room:
            nexts[end + 1] = body | GIVING_UP
        elif hand >= GAS:
            nexts[end + 1] -= 1 << ROOM if attack else GAS << HAND
        return tape.FLAT, end + 2
    if kind == GIVING_UP:
        nexts[end] = body - (GAS << HAND) - (GAS << SHOWING) * (showing >= GAS) | ONWARD
        nexts[end + 1] = body - (GAS << HAND) | ONWARD
        return tape.LEAST, end + 1 + (0 < showing >> 5 < hand >> 5)
    if kind == LOSING:
        nexts[end] = where | (STOPPING | 1 << NOTE if space == len(ground) - 1 else CARD_BACK)
        return tape.LOSS, end + 1
    for back in range(3):
        there, damage = ground[space, FALLS + 2 * back], ground[space, FALLS + 2 * back + 1]
        then = DRAWING | THROWN << NOTE if damage == CUT else RESTING | damage << NOTE
        nexts[end + back] = there << SPACE | then
        shares[end + back] = figures[BACKS + 3 * gear + back]
    return tape.MIX, end + 3


@inner
def _step(
    steps: Shorts, amounts: Floats, links: Shorts, kind: int, a: int, b: int, n: int, amount: float
) -> int:
    """The number of this step, which is added if it is new.

    Steps with the same later operand are chained in `links`, whose last row counts them all.
    """
    later = max(a, b) if kind >= tape.LOSS else len(links) - 2
    step = links[later, 0] if kind >= tape.LOSS else -1
    while step >= 0:
        same = steps[step, 0] == kind and steps[step, 1] == a and steps[step, 2] == b
        if same and steps[step, 3] == n and amounts[step] == amount:
            return int(step)
        step = links[step, 1]
    step = links[-1, 0]
    steps[step, 0], steps[step, 1], steps[step, 2], steps[step, 3] = kind, a, b, n
    amounts[step], links[step, 0], links[step, 1] = amount, -1, links[later, 0]
    links[later, 0], links[-1, 0] = step, step + 1
    return int(step)


@kernel
def record(
    lands: Shorts, ground: Shorts, figures: Floats, roots: Ints, first: int, last: int,
    steps: Shorts, amounts: Floats,
    links: Shorts, known: Ints, ahead: Ints, stack: Ints, shares: Floats,
) -> int:  # fmt: skip
    """Write the tape for moments whose turns keep to the spaces `first` to `last`.

    `lands` gives, by space, gear and shortcut, four times the space reached plus the trouble, or
    -1. `known` is a hash table, with a power of two of rows. Returns the number of steps, or 0 if
    there is too little room.
    """
    for space in range(last, first - 1, -1):
        _survey(lands, ground, ahead, space, last)
    # Depth first. `stack` holds moments, each of which gives way to its step once that is known.
    # Frames grow down from its top: a moment's place, its slot, its step's kind, and its nexts.
    slots, moments, zero = len(known), 0, first * 0
    for root in range(len(roots)):
        stack[0], at, end, frame = roots[root], zero, zero + 1, len(stack)
        while frame < len(stack) or at < end:
            if 4 * max(moments, links[-1, 0] + 256) > 3 * slots:
                return 0
            if at < end:
                moment = stack[at]
                if moment & 31 <= ONWARD:
                    moment = _settled(ground, ahead, moment)
                slot = (moment * 0x2545F4914F6CDD1D >> 36) & slots - 1
                while known[slot, 0] and known[slot, 0] != moment:
                    slot = slot + 1 & slots - 1
                if known[slot, 0]:
                    stack[at] = known[slot, 1]
                    at += 1
                    continue
                known[slot, 0] = moment
                moments += 1
                if moment & 31 < RESTING:
                    frame -= 4
                    stack[frame], stack[frame + 1], stack[frame + 3], at = at, slot, end, end
                    stack[frame + 2], end = _expand(
                        lands, ground, figures, ahead, moment, stack, shares, end
                    )
                    continue
                space, gear = ground[moment >> SPACE, LIKE], moment >> GEAR & 7
                kind = tape.FINISH if space == len(ground) - 1 else tape.REST
                amount = figures[CARDS + gear] if moment & 31 == STOPPING else 0.0
                if moment & 31 == MENDING:
                    kind, amount = tape.MEND, figures[SPARE_SECONDS]
                elif moment & 31 == RETIRING:
                    kind = tape.RETIRE
                damage, row = moment >> NOTE & 7, 6 * space + gear
                step = _step(steps, amounts, links, kind, zero, damage, row, amount)
            else:
                at, slot, kind = stack[frame], stack[frame + 1], stack[frame + 2]
                begin, frame = stack[frame + 3], frame + 4
                step, sofar, space = -1, 0.0, known[slot, 0] >> SPACE
                for each in range(begin, end):
                    other, share, shares[each] = stack[each], shares[each], 0
                    if other < 0 or (kind == tape.MIX and not share):
                        continue
                    for later in range(each + 1, end if kind == tape.MIX else 0):
                        if stack[later] == other:
                            stack[later] = -1
                            share += shares[later]
                    sofar += share
                    join, a, b, n, amount = kind, step, other, zero, 0.0
                    if kind == tape.LOSS:
                        a, b, n = other, zero, space
                        amount = figures[LOSS_SECONDS] * (space < len(ground) - 1)
                    elif step < 0 or (kind == tape.LEAST and step == other and share <= 0):
                        step = other
                        continue
                    elif kind == tape.MIX:
                        amount = share / sofar
                    elif kind != tape.LEAST:
                        amount = figures[FLAT_ODDS] * (kind == tape.FLAT)
                    elif share:
                        join, n = tape.TRADE, int(share)
                    else:
                        a, b = min(a, b), max(a, b)
                    step = _step(steps, amounts, links, join, a, b, n, amount)
                end = begin
            stack[at] = known[slot, 1] = step
            at += 1
        _step(steps, amounts, links, zero + tape.ANSWER, stack[0], zero, root, 0.0)
    return int(links[-1, 0])
