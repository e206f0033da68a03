"""A whole simulation, and the inputs that are the only way to change one."""
