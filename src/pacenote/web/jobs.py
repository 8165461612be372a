"""The two ways in which a request waits for a worker."""

from collections.abc import Callable
from typing import TypeVar

from anyio import from_thread
from fastapi import Request, Response
from fastapi.responses import JSONResponse

from pacenote.web.templating import page
from pacenote.workers.job import Job

T = TypeVar("T")

PATIENCE_SECONDS = 0.8
UNDER_WAY = 202


def in_worker(request: Request, work: Callable[[], T], topic: str = "") -> T:
    """Return what `work` gives in a worker. It is cancelled if the visitor leaves first."""
    job: Job[T] = request.app.state.host.jobs.pool.submit(Job(work, topic=topic))
    return job.wait(lambda: not from_thread.run(request.is_disconnected))


def when_done(
    request: Request,
    job: Job[T],
    show: Callable[[T], Response],
    title: str,
    template: str = "coaching/waiting.html",
    /,
    **context: object,
) -> Response:
    """Return what `show` makes of a job's result, and until there is one the job's progress.

    A job that has failed says why once, and is tried again at the next asking. The `title` is
    English that `tr_later` has marked.
    """
    job.over.wait(PATIENCE_SECONDS)
    if job.error:
        request.app.state.host.jobs.forget(job)
        raise job.error
    if job.result is not None:
        return show(job.result)
    if "application/json" in request.headers.get("accept", ""):
        return JSONResponse({"doing": job.news, "done": job.done}, UNDER_WAY)
    return page(template, UNDER_WAY, job=job, title=title, **context)
