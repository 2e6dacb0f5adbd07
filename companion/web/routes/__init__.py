"""The blueprints, one to a file."""
