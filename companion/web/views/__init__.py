"""What goes out: the filter, and rendering pages, sheets and live views through it."""
