"""A teacher's class, which students join with one link."""
