"""Pages that belong to one problem. A folder here with a `urls` module is served under that problem's address."""
