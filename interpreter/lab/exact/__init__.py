"""A small fight solved with no sampling."""
