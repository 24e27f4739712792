from parcellus_service.games.seat_tokens import token_for


def test_an_invitation_shows_title_and_note_as_text_and_without_links(club):
    ann, _bo, _cy = club.trio(mail=True, auto_accept=False)
    game = ann.start("bo", "cy", title="<i>Ours</i> spam.example", note="<u>Come</u> https://spam.example")
    with club.store.write() as tx:
        link = token_for(tx, game, 1, None, "bo@example.org", "link")
    page = club.stranger.get(f"/t/{link}").text
    assert "&lt;i&gt;Ours&lt;/i&gt;" in page
    assert "&lt;u&gt;Come&lt;/u&gt;" in page
    assert "spam" not in page
