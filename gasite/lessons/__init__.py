"""The course: Markdown lessons with figures that run the real engine."""
