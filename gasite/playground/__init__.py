"""Evolution that answers at once, and stores nothing until it is saved."""
