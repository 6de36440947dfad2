"""Long jobs, cut into short turns that any worker can take. docs/architecture.md has the whole picture."""
