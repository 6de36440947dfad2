"""Strategies that visitors name, score and add to processes."""
