"""The commands of `companion`, one to a file."""
