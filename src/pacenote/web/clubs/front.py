"""What the front page shows of clubs: what waits for the driver, and the daily stage."""

from pacenote.clubs import daily
from pacenote.clubs.access import DAILY
from pacenote.clubs.results import results_of
from pacenote.clubs.waiting import waiting_for
from pacenote.web.clubs.common import about, reading
from pacenote.web.visitor import Visitor


def for_the_front_page(visitor: Visitor) -> dict[str, object]:
    driver, now = visitor.driver, visitor.host.now()
    day = daily.day_of(now)
    with reading(visitor) as books:
        places = books.members.all(driver_id=driver.id, left=None) if driver else []
        clubs = books.clubs.all(id={each.club_id for each in places} - {DAILY})
        rounds = books.rounds.all(id={daily.round_id(day), daily.round_id(day - 1)})
        results = results_of(books, rounds, now)
        waiting, streak = waiting_for(books, driver, now), daily.streak(books, driver, now)
    lines, own = results.get(daily.round_id(day), []), {each.id for each in places}
    return about(visitor) | {
        "clubs": sorted(clubs, key=lambda club: club.name.casefold()),
        "waiting": waiting,
        "today": daily.round_of(day),
        "starters": len(lines),
        "my_line": next((line for line in lines if line.member.id in own), None),
        "streak": streak,
        "yesterday": daily.round_id(day - 1),
        "podium": [line for line in results.get(daily.round_id(day - 1), [])[:3] if line.place],
    }
