import pytest
from django.template.loader import render_to_string
from django.test import Client
from pytest_django.asserts import assertContains


@pytest.mark.parametrize(("name", "words"), [("400", "Bad request"), ("500", "Our blunder")])
def test_a_page_for_a_failure_needs_no_request_and_no_database(name, words):
    assert f"<h1>{words}</h1>" in render_to_string(f"{name}.html")


def test_a_form_without_its_csrf_token_is_explained(db):
    response = Client(enforce_csrf_checks=True).post("/accounts/guest/", {"name": "Gus"})
    assertContains(response, "That form has expired", status_code=403)
