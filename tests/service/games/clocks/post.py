"""Time passing with mail going out, and what the tests read off a game."""

from datetime import datetime, timedelta

from parcellus_service.mail.outbound.sending import mail_courier

DAY, HOUR = 86_400, 3_600


class Post:
    def __init__(self, club, smtp):
        self.club, self.smtp, self.courier = club, smtp, mail_courier(club.store)

    def wait(self, **span):
        """Returns the mail that went out meanwhile."""
        before = len(self.smtp.mails)
        self.courier.send_due()
        self.club.wait(self.courier.send_due, **span)
        return self.smtp.mails[before:]

    def playing(self, trio, **options):
        """A game in which bo is to move, and has been told."""
        game_id = self.club.playing(trio, **options)
        self.courier.send_due()
        return game_id


def deadline(member, game_id):
    return datetime.fromisoformat(member.turn(game_id)["deadline"])


def seconds_left(member, game_id):
    return round((deadline(member, game_id) - member.club.clock.now).total_seconds())


def timed_out(member, game_id):
    return [event["seat"] for event in member.events(game_id) if event["type"] == "timed_out"]


def go_away(member, **span):
    until = member.club.clock.now + timedelta(**span)
    return member.patch("/v1/me", {"away_until": until.isoformat()}).ok["away_until"]


def outage(club, **span):
    club.clock.advance(**span)
    club.timekeeper.tick()
