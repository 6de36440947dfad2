"""The pages on which Jumpers is played by hand, and its level editor."""
