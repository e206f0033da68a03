"""What stands beside the roads and is painted on them, planned in bulk for any map."""
