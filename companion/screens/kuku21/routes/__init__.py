"""The pages and posts that only Kuku21 has, a blueprint to a file."""
