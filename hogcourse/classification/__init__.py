"""Features, recipes and honest evaluation for naming whole pictures."""
