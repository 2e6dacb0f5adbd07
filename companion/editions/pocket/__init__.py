"""The pocket edition: the whole app in one phone's browser. `building/` makes the site, and the rest runs in it."""
