"""Varying one setting over many seeds."""
