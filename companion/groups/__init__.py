"""Groups of regulars, and their league. It builds on `tables`, which knows of it only as the store's follower."""
