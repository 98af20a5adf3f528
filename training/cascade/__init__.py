"""Fit the small networks around the reader: the sentence ranker and the answer selector. No torch is needed."""
