"""Quoth inside other tools. Each module needs the extra of the same name."""
