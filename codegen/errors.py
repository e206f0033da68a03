class CodegenError(Exception):
    """The header says something that cannot be read, or cannot be written for a target."""
