"""Fit the weights of validation and multiple choice."""
