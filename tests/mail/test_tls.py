"""Mail and the password for it go only to a server that proves who it is."""

import re
import ssl

import pytest
from aiosmtpd.smtp import AuthResult

from accounts.mail import outbox, postman
from accounts.models import Letter
from accounts.models.mail import Purpose
from chesssite import environment
from tests.mail.conftest import ORIGIN
from tests.support.certificates import certify
from tests.support.mailbox import Mailbox

# Where aiosmtpd takes the certificate, for each way of starting TLS.
OPTIONS = {"smtp+tls": "tls_context", "smtps": "tls_context", "smtp+ssl": "ssl_context"}


@pytest.fixture
def send(ann, settings):
    """Tries one letter by that scheme. Returns what the server was given: logins, and mails."""

    def send(scheme, **options):
        logins = []

        def note(server, session, envelope, mechanism, login):
            encrypted = server.transport.get_extra_info("ssl_object") is not None
            logins.append((login.login, login.password, encrypted))
            return AuthResult(success=True)

        with Mailbox(authenticator=note, auth_require_tls=False, **options) as mailbox:
            url = f"{scheme}://club%40example.org:p%2Fss@127.0.0.1:{mailbox.port}"
            for name, value in (environment.email(url) | {"EMAIL_AVAILABLE": True}).items():
                setattr(settings, name, value)
            outbox.ask(Purpose.SIGN_IN, ann.email, "192.0.2.1", None)
            assert postman.send_next(ORIGIN)
        return logins, [mail.recipients for mail in mailbox.mails]

    return send


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    def make(name="IP:127.0.0.1", *, trusted=True):
        chain, key = certify(tmp_path, name)
        if trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(chain))
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(chain, key)
        return context

    return make


@pytest.mark.parametrize("scheme", OPTIONS)
def test_a_trusted_server_gets_the_login_and_the_letter_encrypted(send, certificate, scheme):
    logins, mails = send(scheme, **{OPTIONS[scheme]: certificate()})
    assert logins == [(b"club@example.org", b"p/ss", True)]
    assert mails == [["ann@example.org"]]
    assert not Letter.objects.exists()


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
@pytest.mark.parametrize(
    ("flaw", "cause"),
    [({"trusted": False}, "self.signed"), ({"name": "DNS:mail.test"}, "mismatch")],
)
def test_any_other_gets_nothing_and_the_letter_waits(
    send, certificate, caplog, scheme, flaw, cause
):
    assert send(scheme, **{OPTIONS[scheme]: certificate(**flaw)}) == ([], [])
    assert Letter.objects.count() == 1
    assert re.search(f"Trying again.*{cause}", caplog.text)


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_a_server_with_no_tls_gets_nothing(send, scheme):
    assert send(scheme) == ([], [])
    assert Letter.objects.count() == 1
