"""The co-driver's rarer words, and work that readers of two languages share."""

from pacenote.analysis.debrief import Debrief
from pacenote.analysis.hints import tips
from pacenote.analysis.review import review
from pacenote.core.language import speaking, tr
from pacenote.core.protocol import Decision
from pacenote.workers.job import Job, JobFailed
from tests.consulting import raced
from tests.hosts import new_match
from tests.languages import french, plain_words, pseudo


def test_a_shared_job_tells_each_reader_in_their_own_language():
    job = Job(int)
    job.doing = "Solving stage 2 on snow tyres"
    failure = JobFailed.saying(lambda: tr("the work failed ({fault})", fault="X"), "Try again")
    job.finish(None, failure)
    with french():
        assert job.news == "Calcul de la spéciale 2 en pneus neige"
        assert job.failure == "Le calcul a échoué (X). Réessayer."
    assert (job.news, job.failure) == (job.doing, "The work failed (X). Try again.")


def test_a_review_is_the_same_in_any_language_and_all_its_words_are_translated():
    match = raced(new_match(("Ann", "bot:novice")), "random")
    accounts, (road,) = review(match), match.rules.setup.roads
    with speaking(pseudo()):
        assert review(match) == accounts
        debrief, said = Debrief(match), []
        for account in accounts:
            said += debrief.summary(account), *debrief.notes(account)
            for it in (debrief.remark(account, each) for each in account.decisions):
                said += it.moment, it.played, it.better, it.cost, it.fault, it.stakes
        for step in (each for each in match.steps if isinstance(each.given, Decision)):
            view = match.rules.view(step.before, step.given.seat)
            said += (f"{tip.reason} {tip.to_win}" for tip in tips(match.coach, view))
    corners = [space.part.name for space in road.places if space.part and space.part.name]
    assert plain_words(" ".join(said), [*match.names, *corners]) == []
