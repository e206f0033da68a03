"""The instruments over the picture of the town."""
