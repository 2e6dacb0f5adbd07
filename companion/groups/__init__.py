"""Groups of regulars, and their league. No SQL."""
