"""Windows, buffers and batches on Panda3D, for whatever is drawn."""
