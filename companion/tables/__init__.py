"""Tables: their people and devices, and the move log with undo. No SQL."""
