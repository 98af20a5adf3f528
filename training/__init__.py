"""The recipes that make Quoth's learned parts. docs/training.md tells how to run them."""
