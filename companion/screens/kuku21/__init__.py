"""Kuku21 in words and on the screen."""
