"""Reading: text becomes documents and syntax trees that remember where each part was written.

`documents.py` turns YAML into `Node`s, whose scalars stay text until the checker knows their type, so `08`
and `no` are never misread. `schema.py` holds a document to its JSON Schema. `syntax.py` parses one
expression, such as `die + 2`, without knowing what its names mean. `tabular/` reads spreadsheets and the like.
"""
