"""The commands that need no server or database."""
