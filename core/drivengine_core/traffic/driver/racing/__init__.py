"""A fast driver: it tries lines along its course against what the others may do, and takes one."""
