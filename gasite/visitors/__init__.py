"""Who owns what, without accounts: a browser holds a secret key, and a recovery link carries it elsewhere."""
