"""One module for each step of a descriptor, as pure functions on arrays."""
