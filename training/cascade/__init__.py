"""Fit the small networks around the reader: the sentence ranker and the answers' confidence. No torch is needed."""
