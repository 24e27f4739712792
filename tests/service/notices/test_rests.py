from parcellus_service.notices.rests import Rests


def test_a_courier_rests_only_while_people_play_and_longest_within_a_backlog(club):
    mail, hooks = Rests(club.store, "mail"), Rests(club.store, "webhook")
    assert max(mail.seconds_after("ann", 0), mail.seconds_after("ann", 0)) < 0.001
    club.playing(club.trio())
    assert [mail.seconds_after(name, 1) for name in ("bo", "bo", "cy")] == [0.02, 0.1, 0.02]
    assert [hooks.seconds_after(name, 1) > 0.001 for name in ("bo", "bo", "cy")] == [False, True, False]
    assert [mail.seconds_after("di", 1, costly=True) for _ in range(2)] == [0.05, 0.1]
    assert mail.seconds_after("cy", 2, costly=True) < 0.001
