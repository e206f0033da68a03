"""Where the picture is taken from, which is also where traffic is kept."""
