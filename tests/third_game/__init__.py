"""Stones, a game that exists only here, to show that docs/adding-a-game.md is enough to add one.

It has little more than that page requires. `python -m tests.third_game serve` runs the app with it.
"""
