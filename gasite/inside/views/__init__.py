"""The pages inside a process, and those that carry processes in and out."""
