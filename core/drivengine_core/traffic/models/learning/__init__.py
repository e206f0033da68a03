"""What drivers find out about the host's bodies, and about the road under them."""
