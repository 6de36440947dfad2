#!/usr/bin/env python3
"""The `gasite` command, for a checkout."""

from gasite.main import main

if __name__ == "__main__":
    main()
