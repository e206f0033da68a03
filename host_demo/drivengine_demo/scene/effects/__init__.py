"""What crashes, fires and the weather look like. None of it costs a frame anything while absent."""
