"""A page that needs a job: the page once the job is done, and until then its progress."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import Depends, Request, Response
from fastapi.responses import JSONResponse

from pacenote.core.errors import BadInput
from pacenote.hosting.work import Job
from pacenote.web.routes.common import TheHost
from pacenote.web.templating import page

T = TypeVar("T")

_PATIENCE_SECONDS = 0.8
UNDER_WAY = 202


class Waiter:
    def __init__(self, request: Request, host: TheHost) -> None:
        self._polled = "application/json" in request.headers.get("accept", "")
        self._workshop = host.workshop

    def answer(
        self,
        job: Job[T],
        show: Callable[[T], Response],
        title: str,
        template: str = "coaching/waiting.html",
        /,
        **context: object,
    ) -> Response:
        """A job that has failed says why once, and is tried again at the next asking."""
        job.over.wait(_PATIENCE_SECONDS)
        if job.failure:
            self._workshop.forget(job)
            raise BadInput(job.failure.rstrip("."))
        if job.result is not None:
            return show(job.result)
        if self._polled:
            return JSONResponse({"doing": job.doing, "done": job.done}, UNDER_WAY)
        return page(template, UNDER_WAY, job=job, title=title, **context)


TheWaiter = Annotated[Waiter, Depends()]
