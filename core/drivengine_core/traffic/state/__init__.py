"""The records that the kernels work on, and the simplest facts about them."""
