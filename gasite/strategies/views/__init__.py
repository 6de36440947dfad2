"""A form sends the strategy that it acts on as the text of a strategy file, so it need not be stored first."""
