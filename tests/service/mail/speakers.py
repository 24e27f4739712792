"""Players who have a language."""


def speak(member, language):
    if language != "en":
        assert member.patch("/v1/me", {"language": language}).ok["language"] == language
    return member
