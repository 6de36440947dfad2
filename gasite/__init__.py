"""The Evolution Lab website and the `gasite` command."""
