import pytest
from sqlalchemy import bindparam, exc, insert, select, text

from parcellus_service.storage.driver.prepared import Prepared
from tests.support.tables import games

ADD = Prepared(insert(games), ["id", "snapshot"])
READ = Prepared(select(games.c.snapshot).where(games.c.id == bindparam("id")))


def stored(club, game_id):
    with club.store.read() as tx:
        return [row["snapshot"] for row in tx.fetch(READ, {"id": game_id})]


@pytest.mark.parametrize("value", ["", "'); DROP TABLE games; --", "李 $1 %s \\ \n", "x" * 3_000_000], ids=len)
def test_a_value_comes_back_as_it_went_in(club, value):
    with club.store.write() as tx:
        tx.run(ADD, {"id": "a", "snapshot": value})
    assert stored(club, "a") == [value]


def test_a_write_that_fails_late_fails_its_transaction_and_spoils_no_later_one(club):
    def write(*game_ids):
        with club.store.write() as tx:
            tx.run(ADD, *({"id": game_id, "snapshot": "s"} for game_id in game_ids))
            tx.fetch(READ, {"id": "a"})

    with pytest.raises(exc.IntegrityError):
        write("a", "a")
    write("b")
    assert (stored(club, "a"), stored(club, "b")) == ([], ["s"])


def test_writes_that_wait_to_be_sent_are_seen_by_any_later_statement(club):
    with club.store.write() as tx:
        tx.run(ADD, {"id": "a", "snapshot": "s"})
        assert tx.execute(text("SELECT snapshot FROM games")).scalar_one() == "s"
