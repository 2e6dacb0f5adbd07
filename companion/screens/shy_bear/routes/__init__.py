"""The routes that only Shy Bear has."""
