"""Internal: SI units, right-handed, Z up. No files, no clock and no host."""
