"""Tables: their people and devices, the move log with undo, records, and storage."""
