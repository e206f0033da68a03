"""What a driver does on a lane besides following it."""
