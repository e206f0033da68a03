"""ASAM OpenDRIVE to road document."""
