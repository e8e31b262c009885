"""Arrays to pictures: the single source for lessons, explorers and figures."""
