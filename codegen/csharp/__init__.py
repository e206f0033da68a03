"""Writes the C# binding: a type for each of the header's, and a method for each call.

`binding` lists the files. The code that they lean on is written by hand, in the folder above them.
"""
