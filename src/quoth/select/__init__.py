"""Turn mentions into ranked candidates."""
