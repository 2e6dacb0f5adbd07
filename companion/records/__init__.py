"""Games in and out as files."""
