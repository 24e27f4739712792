import pytest
from standardwebhooks import Webhook


def test_the_printed_secret_signs_a_test(ann, scripted):
    secret = ann("webhook", "set", scripted.url).stdout.strip()
    scripted.answers += [(204, b"", {}), (500, b"", {})]
    assert "delivered" in ann("webhook", "test").stdout
    (post,) = scripted.requests
    assert Webhook(secret).verify(post.body, dict(post.headers))["type"] == "test"
    assert "500" in ann("webhook", "test", status=1).stderr
    failed, sent = ann("webhook", "deliveries").stdout.splitlines()
    assert "500" in failed and "sent, 1 try" in sent


def test_set_prints_the_secret_once(ann, scripted):
    assert ann("set", "webhook_url", scripted.url).output.count("whsec_") == 1
    assert "whsec_" not in ann("me").output


@pytest.mark.parametrize("off", [("webhook", "off"), ("set", "webhook_url", "off")])
def test_a_webhook_has_a_format_and_can_be_removed(ann, scripted, off):
    ann("webhook", "set", scripted.url, "--format", "ntfy")
    assert ann.client.me().webhook_format == "ntfy"
    ann(*off)
    assert ann.client.me().webhook_url is None
    assert "no webhook" in ann("webhook", "test", status=1).stderr


def test_a_bad_url_is_refused(ann):
    assert "http" in ann("webhook", "set", "nonsense", status=1).stderr


def test_links_are_revoked(ann, scripted, visitor):
    assert "revoked" in ann("links", "revoke").stdout
    scripted.answers.append((204, b"", {}))
    visitor(scripted.url)("links", "revoke")
    assert [(it.command, it.path) for it in scripted.requests] == [("DELETE", "/v1/me/links")]
