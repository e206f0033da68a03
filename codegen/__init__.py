"""Writes the source that follows from `drivengine.h`. `make generate` runs it.

`reading` turns the header into the values of `api`, which know no target language. Each target
writes from those, and `files` lists the targets.
"""
