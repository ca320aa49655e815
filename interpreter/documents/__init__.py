"""YAML in and out.

`reader.py` turns YAML into `Node`s, which remember their file and line. A scalar stays text until its type is
known, so `08` and `no` are never misread. `schema.py` validates a document by its JSON Schema. `writer.py` writes
new YAML, and `editor.py` changes a value in a user's file and leaves every other byte alone.
"""
