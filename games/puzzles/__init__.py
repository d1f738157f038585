"""Daily puzzles for both games, and the chess trainer. docs/puzzles.md describes them."""
