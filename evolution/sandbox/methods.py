"""The sandbox can call a list's or a dictionary's method, but not hand it over, as `max(d, key=d.get)` does.

So where a method is given to a function that only calls it, a lambda takes its place. No line moves.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from typing import cast

METHODS = {name for kind in (list, dict, set, str, Counter) for name in dir(kind) if not name.startswith("_")}
AS_OPERATORS = {"__getitem__": "_owner[_values[0]]", "__contains__": "_values[0] in _owner"}
METHODS |= AS_OPERATORS.keys()
UNCALLED = re.compile(rf"\.({'|'.join(sorted(METHODS))})\b(?!\()")
CALL_THEIR_KEY = {"sorted", "sort", "min", "max", "groupby"}
CALL_THEIR_FIRST = {"map", "filter"}


def with_methods_as_lambdas(source: str) -> str:
    if not UNCALLED.search(source):
        return source
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return source  # the sandbox will say what is wrong
    lines = source.encode().splitlines(keepends=True)  # the tree's columns count bytes
    edits = []
    for method in _handed_over(tree):
        ending = f".{method.attr}".encode()
        last, end = cast(int, method.end_lineno) - 1, cast(int, method.end_col_offset)
        if lines[last][:end].endswith(ending):
            edits.append((method.lineno - 1, method.col_offset, 0, f"({_binder(method)})(".encode()))
            edits.append((last, end - len(ending), len(ending), b")"))
    for line, column, length, text in sorted(edits, reverse=True):
        lines[line] = lines[line][:column] + text + lines[line][column + length :]
    return b"".join(lines).decode()


def _handed_over(tree: ast.AST) -> Iterator[ast.Attribute]:
    for call in ast.walk(tree):
        if isinstance(call, ast.Call):
            name = call.func.attr if isinstance(call.func, ast.Attribute) else getattr(call.func, "id", "")
            given = call.args[:1] if name in CALL_THEIR_FIRST else []
            given += [each.value for each in call.keywords if each.arg == "key" and name in CALL_THEIR_KEY]
            yield from (each for each in given if isinstance(each, ast.Attribute) and each.attr in METHODS)


def _binder(method: ast.Attribute) -> str:
    """A function that takes what is before the dot, and gives the method."""
    call = AS_OPERATORS.get(method.attr, f"_owner.{method.attr}(*_values)")
    if isinstance(method.value, ast.Name) and method.value.id == "str":  # as in str.lower, which is given its text
        return f"lambda _type: lambda _owner, *_values: {call}"
    return f"lambda _owner: lambda *_values: {call}"
