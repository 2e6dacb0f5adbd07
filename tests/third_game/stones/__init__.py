"""All that presents Stones."""
