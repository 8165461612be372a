"""Best play worked out from the rules alone, for a game that is small and has no secrets."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from pacenote.core.chance import Roll
from pacenote.core.language import tr_later
from pacenote.core.protocol import AnyRules, Decide, Decision, Input, Measurement, Outcome, Result
from pacenote.kit.solving.rollouts import payoffs

MOST_TRANSITIONS = 200_000
"""The budgets count work and not time, so that every machine gives the same answer."""
MOST_UPDATES = 3_000_000
TIE = 1e-10
_SETTLED = 1e-14


class Unsolved(Exception):
    """There is no exact answer, and the message says why in a few words."""


class _NoGuessing(Random):
    """Given this, `Rules.imagine` raises `Unsolved` if it has any secret to guess."""

    def random(self, *_: object) -> float:
        raise Unsolved(tr_later("hidden information"))

    getrandbits = random  # type: ignore[assignment]


NO_GUESSING = _NoGuessing()


@dataclass(slots=True, eq=False)
class Node:
    """A node holds what each seat can expect of a position. More is better."""

    values: tuple[float, ...] = ()
    seat: int | None = None
    """This seat chooses among `after`. With None, the dice do."""
    after: list["Node"] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)
    best: int = 0


def solve(rules: AnyRules, start: Any) -> dict[Any, Node]:
    """Return every position that can follow `start`, with each seat doing its best for itself."""
    nodes, order = _explore(rules, start)
    ends = {node for node in order if not node.after}
    inner = [node for node in order if node.after]
    if not ends:
        raise Unsolved(tr_later("a race that need not end"))
    # Starting below every result, a move that only goes round in a circle never looks good.
    floor = tuple(min(each) - 1 for each in zip(*(end.values for end in ends), strict=True))
    for node in inner:
        node.values = floor
    _settle(inner)
    _check_ending(inner, ends)
    return nodes


def _explore(rules: AnyRules, start: Any) -> tuple[dict[Any, Node], list[Node]]:
    """Also list the nodes, each after those that it leads to unless positions repeat."""
    root, order, transitions = Node(), [], 0
    nodes = {start: root}
    path = [(root, start, _inputs(rules, start, root))]  # A race may be too deep for recursion.
    while path:
        node, state, inputs = path[-1]
        if (given := next(inputs, None)) is None:
            order.append(path.pop()[0])
            continue
        if (transitions := transitions + 1) > MOST_TRANSITIONS:
            raise Unsolved(tr_later("too many positions"))
        after = rules.apply(state, given)[0]
        if (child := nodes.get(after)) is None:
            child = nodes[after] = Node()
            path.append((child, after, _inputs(rules, after, child)))
        node.after.append(child)
    return nodes, order


def _inputs(rules: AnyRules, state: Any, node: Node) -> Iterator[Input]:
    """Yield all that can happen next, and note in the node who or what decides it."""
    match rules.pending(state):
        case Result() as result:
            node.values = payoffs(result)
        case Decide([seat]):
            node.seat, view = seat, rules.view(state, seat)
            if rules.imagine(view, NO_GUESSING) != state:
                raise Unsolved(tr_later("hidden information"))
            yield from (Decision(seat, move) for move in rules.choices(view))
        case Decide():
            raise Unsolved(tr_later("moves made at the same time"))
        case Roll() as roll:
            for faces, chance in roll.outcomes():
                node.weights.append(float(chance))
                yield Outcome(faces)
        case _:
            node.weights.append(1.0)
            yield Measurement(rules.measure(state))


def _settle(inner: list[Node]) -> None:
    """One sweep does it if no position repeats. Otherwise they go on until nothing changes."""
    for _ in range(MOST_UPDATES // max(sum(len(node.after) for node in inner), 1)):
        settled = True
        for node in inner:
            before, node.values = node.values, _backed_up(node)
            pairs = zip(before, node.values, strict=True)
            settled = settled and all(abs(a - b) <= _SETTLED * (1 + abs(a)) for a, b in pairs)
        if settled:
            return
    raise Unsolved(tr_later("positions that repeat"))


def _backed_up(node: Node) -> tuple[float, ...]:
    if node.seat is None:
        by_seat = zip(*(child.values for child in node.after), strict=True)
        return tuple(sum(map(float.__mul__, node.weights, values)) for values in by_seat)
    own = [child.values[node.seat] for child in node.after]
    # Only a gain changes the move, so that a tie never swaps progress for a circle.
    if max(own) > own[node.best] + TIE:
        node.best = own.index(max(own))
    return node.after[node.best].values


def _check_ending(inner: list[Node], ending: set[Node]) -> None:
    """The values are those of the chosen moves only if these lead to the end from everywhere."""
    while inner:
        for node in inner:
            if not ending.isdisjoint(node.after if node.seat is None else [node.after[node.best]]):
                ending.add(node)
        if ending.isdisjoint(inner):
            raise Unsolved(tr_later("a race that need not end"))
        inner = [node for node in inner if node not in ending]


def favours(node: Node) -> bool:
    """Return whether a seat has equally good moves here that are not equal to its rivals."""
    if (seat := node.seat) is None:
        return False
    tied = (child for child in node.after if child.values[seat] >= node.values[seat] - TIE)
    pairs = (pair for child in tied for pair in zip(child.values, node.values, strict=True))
    return any(abs(a - b) > 10 * TIE for a, b in pairs)
