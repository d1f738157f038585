def test_plays_are_drafted_written_and_read_rightly(run_script):
    """Node's runner names any case that fails."""
    assert "pass 4" in run_script("plays.test.mjs")
