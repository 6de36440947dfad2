"""Starting, watching, changing and downloading experiments."""
