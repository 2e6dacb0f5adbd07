"""Kumakuku: a referee for Kuku21 and Shy Bear."""
