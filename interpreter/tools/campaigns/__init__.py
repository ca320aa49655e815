"""A folder with its own rules, characters and fights, remembered from one command to the next."""
