"""Edge assembly crossover (EAX), after Nagata and Kobayashi."""

import numpy as np

from evolution.arrays import Floats, Ints
from evolution.jit import inline, kernel
from evolution.operators.loops.joins import GAP, joined, onwards, read_joins, rejoin, swap_join, write_loop
from evolution.operators.notes import Source

FROM_A, FROM_B, FROM_BOTH, NEW = int(Source.A), int(Source.B), int(Source.BOTH), int(Source.NEW)
FAR = 2**62


@kernel
def assemble(a: Ints, b: Ints, draws: Floats, distances: Ints, nearest: Ints) -> tuple[Ints, Ints]:
    """The children, and for each gene the parent that has its join to the gene before. A child takes three draws."""
    count, length = a.shape
    children, sources = np.empty((count, length), np.int64), np.empty((count, length), np.int64)
    of_a, of_b = np.empty((length, 2), np.int64), np.empty((length, 2), np.int64)
    joins = np.empty((length, 2), np.int64)
    for row in range(count):
        read_joins(a[row], of_a)
        read_joins(b[row], of_b)
        read_joins(a[row], joins)
        _trade_rings(joins, of_a, of_b, draws[row])
        _merge_loops(joins, distances, nearest)
        child = children[row]
        write_loop(joins, child)
        for place in range(length):
            in_a, in_b = joined(of_a, child[place - 1], child[place]), joined(of_b, child[place - 1], child[place])
            sources[row, place] = FROM_BOTH if in_a and in_b else FROM_A if in_a else FROM_B if in_b else NEW
    return children, sources


@inline
def _trade_rings(joins: Ints, of_a: Ints, of_b: Ints, draws: Floats) -> None:
    """Walk along unshared joins of A and B by turns. Whenever the walk closes a ring, B's may take the place of A's."""
    length = len(joins)
    unshared = np.empty((2, length, 2), np.int64)
    for value in range(length):
        for side in range(2):
            unshared[0, value, side] = GAP if joined(of_b, value, of_a[value, side]) else of_a[value, side]
            unshared[1, value, side] = GAP if joined(of_a, value, of_b[value, side]) else of_b[value, side]
    walk = np.empty(2 * length + 1, np.int64)
    reached_at = np.full((2, length), GAP, np.int64)  # the step of the walk, by whose turn it was next
    first, luck, chance, rings = int(draws[0] * length), 1 + int(draws[1] * (2**31 - 2)), draws[2] / 2, 0
    for start in range(length):
        step = 0
        walk[0] = (first + start) % length
        reached_at[0, walk[0]] = 0
        while max(unshared[step % 2, walk[step], 0], unshared[step % 2, walk[step], 1]) != GAP:
            luck = luck * 48271 % (2**31 - 1)  # Park and Miller's generator
            reached = _follow(unshared[step % 2], walk[step], luck >> 30)
            step += 1
            walk[step] = reached
            opened = reached_at[step % 2, reached]
            if opened == GAP:
                reached_at[step % 2, reached] = step
                continue
            luck = luck * 48271 % (2**31 - 1)
            if rings == 0 or luck < chance * 2**31:
                _trade(joins, walk, opened, step)
            rings += 1
            for inside in range(opened + 1, step):
                reached_at[inside % 2, walk[inside]] = GAP
            step = opened
        reached_at[0, walk[0]] = GAP


@inline
def _follow(unshared: Ints, value: int, side: int) -> int:
    """Use up one of a value's joins, and give its other end."""
    reached = unshared[value, side] if unshared[value, side] != GAP else unshared[value, 1 - side]
    rejoin(unshared, value, reached, GAP)
    rejoin(unshared, reached, value, GAP)
    return reached


@inline
def _trade(joins: Ints, walk: Ints, opened: int, closed: int) -> None:
    """The walk leaves its even steps by A's joins, and its odd steps by B's."""
    for step in range(opened + opened % 2, closed, 2):
        rejoin(joins, walk[step], walk[step + 1], GAP)
        rejoin(joins, walk[step + 1], walk[step], GAP)
    for step in range(opened + 1 - opened % 2, closed, 2):
        rejoin(joins, walk[step], GAP, walk[step + 1])
        rejoin(joins, walk[step + 1], GAP, walk[step])


@inline
def _merge_loops(joins: Ints, distances: Ints, nearest: Ints) -> None:
    """Until one loop is left, join the smallest to another wherever that adds least."""
    length = len(joins)
    loop_of, members = np.full(length, GAP, np.int64), np.empty(length, np.int64)
    sizes, starts, loops = np.empty(length, np.int64), np.empty(length, np.int64), 0
    for value in range(length):
        if loop_of[value] == GAP:
            starts[loops], sizes[loops] = value, _list_loop(joins, value, members)
            for place in range(sizes[loops]):
                loop_of[members[place]] = loops
            loops += 1
    join_lengths = np.empty((length, 2), np.int64)  # on a large map, `distances` is too big for the processor's cache
    for value in range(length if loops > 1 else 0):
        _measure_joins(joins, value, distances, join_lengths)
    for _ in range(loops - 1):
        smallest = 0
        for loop in range(loops):
            if sizes[loop] < sizes[smallest]:
                smallest = loop
        size = _list_loop(joins, starts[smallest], members)
        one, other, third, fourth = _cheapest_swap(joins, join_lengths, members[:size], loop_of, distances, nearest)
        swap_join(joins, one, other, third, fourth)
        for value in (one, other, third, fourth):
            _measure_joins(joins, value, distances, join_lengths)
        for place in range(size):
            loop_of[members[place]] = loop_of[third]
        sizes[loop_of[third]] += size
        sizes[smallest] = FAR


@inline
def _measure_joins(joins: Ints, value: int, distances: Ints, join_lengths: Ints) -> None:
    for side in range(2):
        join_lengths[value, side] = distances[value, joins[value, side]]


@inline
def _list_loop(joins: Ints, start: int, members: Ints) -> int:
    last, value, size = joins[start, 0], start, 0
    while size == 0 or value != start:
        members[size] = value
        last, value, size = value, onwards(joins, last, value), size + 1
    return size


@inline
def _cheapest_swap(
    joins: Ints, join_lengths: Ints, members: Ints, loop_of: Ints, distances: Ints, nearest: Ints
) -> tuple[int, int, int, int]:
    """Among near neighbours, or among all values if this loop has no near neighbour outside itself."""
    least, swap = FAR, (0, 0, 0, 0)
    for everyone in range(2):
        for one in members:
            for rank in range(len(joins) if everyone else nearest.shape[1]):
                third = rank if everyone else nearest[one, rank]
                if loop_of[third] == loop_of[one]:
                    continue
                for sides in range(4):
                    other, fourth = joins[one, sides // 2], joins[third, sides % 2]
                    broken = join_lengths[one, sides // 2] + join_lengths[third, sides % 2]
                    added = distances[one, third] - broken
                    if added < least:  # or else its second new join needn't be looked up
                        added += distances[other, fourth]
                    if added < least:
                        least, swap = added, (one, other, third, fourth)
        if least < FAR:
            break
    return swap
