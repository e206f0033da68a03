"""The editor layer: the road document, the commands that change it, and town generators."""
