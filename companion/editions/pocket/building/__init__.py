"""`companion pocket`: making the static site. None of this runs in the phone."""
