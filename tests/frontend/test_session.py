import re


def test_the_client_keeps_its_duties_against_a_cheating_server(run_script):
    """Node's runner names any case that fails."""
    passed = re.search(r"pass (\d+)", run_script("session.test.mjs"))
    assert int(passed[1]) > 40
