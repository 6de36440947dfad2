"""Running code that nobody has vouched for, in pydantic-monty: a subset of Python with no files and no network.

`Program(source).call("f", 1, 2)` calls one function, `call_each` calls it many times in one go, and `evaluate` works
out one expression for many rows of values. Only what JSON can hold comes back, and each failure is a `ScriptError`.
"""

from evolution.sandbox.errors import OverrunError, ScriptError, UnavailableError
from evolution.sandbox.interpreter import SWITCH, cpu_time, sandbox_time, time_budget
from evolution.sandbox.program import MATH_NAMES, MAX_SOURCE_LENGTH, Program, Result, evaluate
from evolution.sandbox.rewriting import rewritten

__all__ = [
    "MATH_NAMES",
    "MAX_SOURCE_LENGTH",
    "SWITCH",
    "OverrunError",
    "Program",
    "Result",
    "ScriptError",
    "UnavailableError",
    "cpu_time",
    "evaluate",
    "rewritten",
    "sandbox_time",
    "time_budget",
]
