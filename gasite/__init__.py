"""The Evolution Lab website and the `gasite` command."""

__version__ = "0.3.0"
