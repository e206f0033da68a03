"""The sources of the module that joins the library to Python."""
