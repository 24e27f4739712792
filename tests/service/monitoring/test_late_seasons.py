from parcellus_service.monitoring.status import status_of
from tests.support.seasons import League


def test_a_season_is_overdue_while_its_news_its_round_or_a_games_end_waits_for_the_worker(club):
    def overdue_after(seconds):
        club.clock.advance(seconds=seconds)
        with club.store.read() as tx:
            return status_of(tx).overdue_seasons

    league = League(club, ["ann", "bo", "cy"])
    league.start(round_seconds=600)
    assert (overdue_after(29), overdue_after(2)) == (0, 1)
    league.after_work()
    assert (overdue_after(590), overdue_after(10)) == (0, 1)
    league.after_work()
    league.play(*league.games())
    assert (overdue_after(29), overdue_after(2)) == (0, 1)
    league.after_work()
    assert overdue_after(60) == 0
