"""Faults done to a site that is in play. `tests/faults` runs the same scenarios, smaller."""
