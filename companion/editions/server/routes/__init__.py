"""The pages that need several devices, a blueprint to a file."""
