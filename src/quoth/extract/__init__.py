"""Find the stretches of a passage that may be the answer."""
