"""Looking inside a process: populations, births and family trees."""
