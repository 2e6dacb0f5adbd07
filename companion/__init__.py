"""Kumakuku: a referee for printed card games."""
