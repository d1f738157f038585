from django.test import Client
from django.utils.http import urlsafe_base64_decode
from nacl.signing import SigningKey

from accounts.models import Key
from tests.support.cast import make_user


def test_only_its_signed_in_owner_is_handed_a_key_which_is_not_stored_in_clear(db, client):
    assert client.post("/accounts/key/").status_code == 403
    ann = make_user("ann")
    client.force_login(ann)
    assert client.get("/accounts/key/").status_code == 405
    response = client.post("/accounts/key/")
    assert "no-store" in response["Cache-Control"]
    given = response.json()
    secret = urlsafe_base64_decode(given["jwk"]["d"])
    assert bytes(SigningKey(secret).verify_key).hex() == given["pub"] == Key.objects.get().pub
    assert secret not in urlsafe_base64_decode(Key.objects.get().private)
    assert client.post("/accounts/key/").json() == given

    client.force_login(make_user("bob"))
    assert client.post("/accounts/key/").json()["pub"] != given["pub"]
    from_another_site = Client(enforce_csrf_checks=True)
    from_another_site.force_login(ann)
    assert from_another_site.post("/accounts/key/").status_code == 403
