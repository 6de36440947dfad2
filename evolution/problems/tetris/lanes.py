"""Arithmetic on several numbers at once, with the processor's vector instructions.

A `Lanes` stands for one number per lane. Python code that uses it runs once, while numba compiles: each operator
writes a vector instruction instead of working out a result. So a Python loop is unrolled, and choices that must wait
until the game is played are spelled `with when(...)` and `with repeat_while(...)`. LLVM turns the instructions into
whatever the processor has (SSE, AVX2, NEON or none), with the same results.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils

LANES = 8
INDEX = ir.IntType(32)


def operator(instruction: str) -> Callable[["Lanes", "Lanes | float"], "Lanes"]:
    return lambda self, other: self.emit(instruction, self.value, self.like(other).value)


class Lanes:
    """A vector of integers or floats, or a single one that stands for every lane."""

    def __init__(self, builder: ir.IRBuilder, value: ir.Value) -> None:
        self.builder, self.value = builder, value

    __sub__, __mul__ = operator("sub"), operator("mul")
    __and__, __or__, __xor__ = operator("and_"), operator("or_"), operator("xor")
    __lshift__, __rshift__ = operator("shl"), operator("lshr")

    def __add__(self, other: "Lanes | float") -> "Lanes":
        return self.emit("fadd" if self.is_float else "add", self.value, self.like(other).value)

    def __neg__(self) -> "Lanes":
        return self.like(0) - self

    def __invert__(self) -> "Lanes":
        return self ^ -1

    def __abs__(self) -> "Lanes":
        return self.max(-self)

    def __gt__(self, other: "Lanes | float") -> "Lanes":
        return self.compare(">", other)

    def equals(self, other: "Lanes | float") -> "Lanes":
        return self.compare("==", other)

    def compare(self, how: str, other: "Lanes | float") -> "Lanes":
        return self.emit("fcmp_ordered" if self.is_float else "icmp_signed", how, self.value, self.like(other).value)

    def max(self, other: "Lanes | float") -> "Lanes":
        """The larger in each lane. A NaN in `other` is passed over."""
        return (self.like(other) > self).choose(self.like(other), self)

    def choose(self, if_true: "Lanes", if_false: "Lanes | float") -> "Lanes":
        return self.emit("select", self.value, if_true.value, if_true.like(if_false).value)

    def count(self) -> "Lanes":
        """How many bits are set."""
        return self.call("ctpop")

    def trailing_zeros(self) -> "Lanes":
        return self.call("cttz", ir.IntType(1)(0))

    def lowest_bit(self) -> "Lanes":
        return self & -self

    def any(self) -> "Lanes":
        """Whether some lane isn't zero."""
        whole = self.view(ir.IntType(LANES * self.bits))
        return whole.compare("!=", 0)

    def as_bits(self) -> "Lanes":
        """One true or false per lane, as the bits of one number."""
        return self.view(ir.IntType(LANES)).resize(64)

    def highest(self) -> "Lanes":
        """The largest of all lanes."""
        best = self
        for step in range(LANES.bit_length() - 1):
            best = best.max(best.shuffle([lane ^ (1 << step) for lane in range(LANES)]))
        return best

    def spread(self) -> "Lanes":
        """A single number, copied to every lane."""
        blank = ir.VectorType(self.value.type, LANES)(None)
        return self.emit("insert_element", blank, self.value, INDEX(0)).shuffle([0] * LANES)

    def resize(self, bits: int) -> "Lanes":
        element = ir.IntType(bits)
        kind = ir.VectorType(element, LANES) if self.is_vector else element
        return self.emit("zext" if bits > self.bits else "trunc", self.value, kind)

    def view(self, kind: ir.Type) -> "Lanes":
        return self.emit("bitcast", self.value, kind)

    def shuffle(self, order: list[int]) -> "Lanes":
        return self.emit("shuffle_vector", self.value, self.value, ir.VectorType(INDEX, LANES)(order))

    def like(self, number: "Lanes | float") -> "Lanes":
        """A constant of this same type."""
        if isinstance(number, Lanes):
            return number
        return Lanes(self.builder, self.value.type([number] * self.value.type.count if self.is_vector else number))

    def emit(self, instruction: str, *operands: Any) -> "Lanes":
        return Lanes(self.builder, getattr(self.builder, instruction)(*operands))

    def call(self, name: str, *flags: ir.Value) -> "Lanes":
        kind = self.value.type
        suffix = f"v{kind.count}i{self.bits}" if self.is_vector else f"i{self.bits}"
        signature = ir.FunctionType(kind, [kind, *(flag.type for flag in flags)])
        function = cgutils.get_or_insert_function(self.builder.module, signature, f"llvm.{name}.{suffix}")
        return self.emit("call", function, [self.value, *flags])

    @property
    def is_vector(self) -> bool:
        return isinstance(self.value.type, ir.VectorType)

    @property
    def element(self) -> ir.Type:
        return self.value.type.element if self.is_vector else self.value.type

    @property
    def is_float(self) -> bool:
        return isinstance(self.element, ir.DoubleType)

    @property
    def bits(self) -> int:
        return self.element.width


def total(terms: Iterable[Lanes]) -> Lanes:
    return reduce(Lanes.__add__, terms)


def union(masks: Iterable[Lanes]) -> Lanes:
    return reduce(lambda mask, other: mask | other, masks)


def count_all(masks: Iterable[Lanes]) -> Lanes:
    """How many bits are set in all the masks. Counting by bytes is cheaper, so they are joined only at the end."""
    first, *others = masks
    as_bytes = ir.VectorType(ir.IntType(8), LANES * first.bits // 8)
    counts = total(mask.view(as_bytes).count() for mask in (first, *others)).view(first.value.type)
    return total(counts >> shift & 255 for shift in range(0, first.bits, 8))


class Variable:
    """Lanes that a branch or a loop may change."""

    def __init__(self, initial: Lanes) -> None:
        self.builder = initial.builder
        self.slot = cgutils.alloca_once(self.builder, initial.value.type)
        self.now = initial

    @property
    def now(self) -> Lanes:
        return Lanes(self.builder, self.builder.load(self.slot))

    @now.setter
    def now(self, lanes: Lanes) -> None:
        self.builder.store(lanes.value, self.slot)


@contextmanager
def when(condition: Lanes) -> Iterator[None]:
    with condition.builder.if_then(condition.value):
        yield


@contextmanager
def repeat_while(condition: Callable[[], Lanes]) -> Iterator[None]:
    first = condition()
    builder = first.builder
    body, end = builder.append_basic_block("repeat"), builder.append_basic_block("repeated")
    builder.cbranch(first.value, body, end)
    builder.position_at_end(body)
    yield
    builder.cbranch(condition().value, body, end)
    builder.position_at_end(end)


@contextmanager
def each(stop: Lanes) -> Iterator[Lanes]:
    """Repeat for 0, 1, ... up to `stop`."""
    with cgutils.for_range(stop.builder, stop.resize(64).value) as loop:
        yield Lanes(stop.builder, loop.index)


class Record:
    """A NumPy record in memory. `record["field", i, j]` is one number or, one index short, the lanes that it spans."""

    def __init__(self, builder: ir.IRBuilder, pointer: ir.Value, dtype: np.dtype) -> None:
        self.builder, self.dtype = builder, dtype
        self.bytes = builder.bitcast(pointer, ir.IntType(8).as_pointer())

    def __getitem__(self, key: tuple[Any, ...] | str) -> Lanes:
        return Lanes(self.builder, self.builder.load(self.address(key), align=1))

    def __setitem__(self, key: tuple[Any, ...] | str, lanes: Lanes) -> None:
        address = self.address(key)
        self.builder.store(lanes.value, address, align=1)

    def look_up(self, table: tuple[Any, ...], positions: tuple[Any, ...]) -> Lanes:
        """For each lane, the entry of one field at the position that another field holds."""
        entries = [self[*table, self[*positions, lane]] for lane in range(LANES)]
        found = ir.VectorType(entries[0].value.type, LANES)(None)
        for lane, entry in enumerate(entries):
            found = self.builder.insert_element(found, entry.value, INDEX(lane))
        return Lanes(self.builder, found)

    def address(self, key: tuple[Any, ...] | str) -> ir.Value:
        name, *indices = (key,) if isinstance(key, str) else key
        field = np.zeros((), self.dtype)[name]
        offset = Lanes(self.builder, ir.IntType(64)(self.dtype.fields[name][1]))  # type: ignore[index]
        for index, stride in zip(indices, field.strides, strict=False):
            offset += (index.resize(64) if isinstance(index, Lanes) else index) * stride
        element = ir.DoubleType() if field.dtype.kind == "f" else ir.IntType(8 * field.itemsize)
        kind = element if len(indices) == field.ndim else ir.VectorType(element, LANES)
        return self.builder.bitcast(self.builder.gep(self.bytes, [offset.value]), kind.as_pointer())
