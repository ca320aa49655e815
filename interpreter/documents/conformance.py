"""A quick yes or no to whether a document fits its schema.

Most documents do, and jsonschema takes longer to import than this takes to say so. It is asked only after a no,
to say what is wrong. A test holds the two to the same answers.
"""

from collections.abc import Mapping
from typing import Any

REMARKS = frozenset(("$schema", "title", "description", "definitions", "then", "else"))
TYPES = {
    dict: ("object",),
    list: ("array",),
    str: ("string",),
    bool: ("boolean",),
    int: ("integer", "number"),
    float: ("number",),
    type(None): ("null",),
}


class Conformance:
    def __init__(self, schemas: Mapping[str, Any]) -> None:
        self.schemas = schemas

    def fits(self, value: Any, schema: Any, file: str) -> bool:
        if isinstance(schema, bool):
            return schema
        if "$ref" in schema:
            named, _, path = schema["$ref"].partition("#")
            found = self.schemas[named or file]
            for key in path.split("/")[1:]:
                found = found[key]
            return self.fits(value, found, named or file)
        for keyword in schema:
            if keyword not in REMARKS and not self._meets(keyword, value, schema, file):
                return False
        return True

    def _meets(self, keyword: str, value: Any, schema: Any, file: str) -> bool:
        rule, fits = schema[keyword], self.fits
        entries = value if isinstance(value, dict) else {}
        match keyword:
            case "type":
                return any(name == rule or name in rule for name in TYPES[type(value)])
            case "properties":
                return all(fits(item, rule[key], file) for key, item in entries.items() if key in rule)
            case "additionalProperties":
                known = schema.get("properties", ())
                return all(fits(item, rule, file) for key, item in entries.items() if key not in known)
            case "items":
                return not isinstance(value, list) or all(fits(item, rule, file) for item in value)
            case "if":
                return fits(value, schema.get("then" if fits(value, rule, file) else "else", True), file)
            case "not":
                return not fits(value, rule, file)
            case "dependencies":
                return all(fits(value, rule[key], file) for key in entries if key in rule)
            case "propertyNames":
                return all(fits(key, rule, file) for key in entries)
            case "required":
                return not isinstance(value, dict) or all(key in value for key in rule)
            case "enum":
                return any(value == one and type(value) is type(one) for one in rule)
            case "minItems":
                return not isinstance(value, list) or len(value) >= rule
            case "minProperties":
                return not isinstance(value, dict) or len(value) >= rule
            case "minimum":
                return type(value) not in (int, float) or value >= rule
        raise NotImplementedError(f"A schema uses the keyword '{keyword}'. Add it here.")
