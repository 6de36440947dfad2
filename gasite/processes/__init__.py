"""Saved processes, their generations and their strategies."""
