"""The C API: `drivengine.h`, and what answers its calls. Only the header is public."""
