"""The Python API. The commands and the tools stand on this."""
