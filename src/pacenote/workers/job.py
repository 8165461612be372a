"""One piece of work for the pool, and how far it has got."""

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import Generic, Literal, Self, TypeVar

from pacenote.core.errors import BadInput
from pacenote.core.language import language, tr_later, translated, translated_with_number
from pacenote.core.wording import sentence
from pacenote.files.catalogues import in_language

T = TypeVar("T")

Lane = Literal["race", "page"]
"""What a race waits for has workers of its own, which no page's work can take."""


class JobFailed(BadInput):
    """The work was not at fault in its input, but came to no result."""

    reworded: Callable[[], str] | None = None

    @classmethod
    def saying(cls, problem: Callable[[], str], cure: str) -> Self:
        """Return a failure whose problem is worded afresh for each reader."""
        failure = cls(problem(), cure)
        failure.reworded = problem
        return failure


class OutOfTime(JobFailed):
    pass


class Cancelled(JobFailed):
    pass


class Job(Generic[T]):
    """Once it is `over`, it has a `result` or else an `error` that a player can read.

    `work` and its result must pickle. Jobs with the same `topic` use the same caches, and so go
    to the same worker if it is free. `then` is given the result, in the server's own process.
    The work is done in the language in which the job is made.
    """

    def __init__(
        self,
        work: Callable[[], T],
        lane: Lane = "page",
        topic: str = "",
        then: Callable[[T], object] | None = None,
    ) -> None:
        self.work = partial(in_language, language().code, work)
        self.lane, self.topic, self.then = lane, topic, then
        self.doing, self.done = tr_later("Waiting for other work"), 0.0
        self.long = False
        """It has proved not to be small."""
        self.stopping = False
        """It is asked to end with what it has. Only work that reads `asked_to_stop` does."""
        self.cancelled = False
        self.result: T | None = None
        self._error: BadInput | None = None
        self.over = Event()

    @property
    def news(self) -> str:
        """Return `doing` in the reader's language. A number in it is the message's `{n}`."""
        return translated_with_number(self.doing)

    @property
    def error(self) -> BadInput | None:
        """Readers may share a job, so what `tr_later` has marked is translated for each."""
        if (fault := self._error) is None:
            return None
        reworded = getattr(fault, "reworded", None)
        problem = reworded() if reworded else translated(fault.problem)
        return type(fault)(problem, translated(fault.cure), fault.place, fault.keys)

    @property
    def failure(self) -> str:
        return sentence(str(self.error)) if self.error else ""

    def finish(self, result: T | None, error: BadInput | None = None) -> None:
        self.result, self._error = result, error
        self.over.set()

    def wait(self, wanted: Callable[[], bool] = lambda: True) -> T:
        """Return the result, or raise the error. It is cancelled once it is not `wanted`."""
        while not self.over.wait(0.5):
            self.cancelled |= not wanted()
        if self.error:
            raise self.error
        assert self.result is not None
        return self.result
