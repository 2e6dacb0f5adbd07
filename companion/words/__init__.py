"""Everything the app says, made from typed values in the reader's language."""
