"""Find the passages, and the windows within them, that may answer a question."""
