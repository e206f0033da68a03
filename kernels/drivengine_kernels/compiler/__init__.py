"""Compiles a package's kernels. Only this needs Numba and a linker."""
