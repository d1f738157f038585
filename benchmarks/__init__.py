"""`python -m benchmarks`: what a move costs, beside a server that does nothing with it."""
