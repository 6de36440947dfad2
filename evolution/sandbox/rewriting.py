"""Putting two everyday things that the sandbox lacks in other words. No line moves, so errors name the right one.

It can call a method, but not hand one over as `max(d, key=d.get)` does. And it has no `del row[0]`.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, cast

AS_OPERATORS = {"__getitem__": "_owner[_values[0]]", "__contains__": "_values[0] in _owner"}
METHODS = {name for kind in (list, set, str, Counter) for name in dir(kind) if name[0] != "_"} | AS_OPERATORS.keys()
MAY_NEED_IT = re.compile(rf"\bdel |\.({'|'.join(sorted(METHODS))})\b(?!\()")
CALL_THEIR_KEY = {"sorted", "sort", "min", "max", "groupby"}
CALL_THEIR_FIRST = {"map", "filter"}


class Edit(NamedTuple):
    line: int  # from 1
    column: int  # in bytes, as the syntax tree counts
    old: str
    new: str


def rewritten(source: str) -> str:
    if not MAY_NEED_IT.search(source):
        return source
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return source  # the sandbox will say what is wrong
    lines = [b"", *source.encode().splitlines(keepends=True)]
    edits = []
    for together in _rewrites(tree):
        if all(lines[each.line].startswith(each.old.encode(), each.column) for each in together):  # unless oddly spaced
            edits += together
    for line, column, old, new in sorted(edits, reverse=True):
        lines[line] = lines[line][:column] + new.encode() + lines[line][column + len(old) :]
    return b"".join(lines).decode()


def _rewrites(tree: ast.AST) -> Iterator[list[Edit]]:
    for node in ast.walk(tree):
        match node:
            case ast.Call():
                yield from map(_as_lambda, _methods_given_to(node))
            case ast.Delete(targets=[ast.Subscript(slice=ast.Slice(step=None))]):
                yield [_at_start(node, "del ", ""), _at_end(node, "]", "] = []")]
            case ast.Delete(targets=[ast.Subscript(value=owner, slice=place)]) if not isinstance(place, ast.Slice):
                opening = _at_end(owner, "", ".pop((")._replace(old="[")
                yield [_at_start(node, "del ", ""), opening, _at_end(node, "]", "))")]


def _methods_given_to(call: ast.Call) -> list[ast.Attribute]:
    """Only where they are sure to be called. Elsewhere, `shelf.count` may well be a number."""
    name = call.func.attr if isinstance(call.func, ast.Attribute) else getattr(call.func, "id", "")
    given = call.args[:1] if name in CALL_THEIR_FIRST else []
    given += [each.value for each in call.keywords if each.arg == "key" and name in CALL_THEIR_KEY]
    return [each for each in given if isinstance(each, ast.Attribute) and each.attr in METHODS]


def _as_lambda(method: ast.Attribute) -> list[Edit]:
    """What is before the dot is worked out once, as in Python. A method such as `str.lower` is given its owner."""
    call = AS_OPERATORS.get(method.attr, f"_owner.{method.attr}(*_values)")
    is_unbound = isinstance(method.value, ast.Name) and method.value.id == "str"
    head = "lambda _type: lambda _owner, *_values" if is_unbound else "lambda _owner: lambda *_values"
    return [_at_start(method, "", f"({head}: {call})("), _at_end(method, f".{method.attr}", ")")]


def _at_start(node: ast.expr | ast.stmt, old: str, new: str) -> Edit:
    return Edit(node.lineno, node.col_offset, old, new)


def _at_end(node: ast.expr | ast.stmt, old: str, new: str) -> Edit:
    return Edit(cast(int, node.end_lineno), cast(int, node.end_col_offset) - len(old), old, new)
