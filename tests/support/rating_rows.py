"""A rating with a long history, written straight into the tables, since playing it would take minutes."""

from sqlalchemy import insert

from parcellus_service.storage.models import RatingChangeRow, RatingRow


def give_history(member, ratings, deviation=200):
    """`ratings` has the rating after each game."""
    me, after = member.get("/v1/me").ok, list(ratings)
    with member.club.store.write() as tx:
        line = {"line": me["id"], "sigma": deviation}
        total = {"rating": after[-1], "mu": after[-1], "games": len(after), "wins": len(after) // 3}
        tx.execute(insert(RatingRow), {**line, **total, "player_id": me["id"], "board": me["kind"]})
        game = {**line, "seat": 0, "place": 1, "finished_at": tx.now}
        changes = [
            {**game, "game_id": f"{me['id']}{number}", "serial": number, "number": number, "mu_before": was, "mu": mu}
            for number, (was, mu) in enumerate(zip([1500, *after], after, strict=False), 1)
        ]
        tx.execute(insert(RatingChangeRow), changes)
