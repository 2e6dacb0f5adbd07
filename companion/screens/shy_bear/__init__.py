"""Shy Bear in words and on the screen."""
