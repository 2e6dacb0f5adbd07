"""The pages and posts that every game and edition has, a blueprint to a file."""
