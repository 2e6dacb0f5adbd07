"""The one way to change anything. It knows no Flask."""
