"""A level and one creature in a pymunk space, and the calls by which compiled code steps it.

This is the only module that uses pymunk's private names, which is why its version is pinned exactly. Every call takes
pointers and plain numbers, because platforms differ in how they pass a structure.
"""

from typing import Any, NamedTuple

import numpy as np
import pymunk
from llvmlite import binding
from numba import types
from pymunk._chipmunk_cffi import ffi, lib

from evolution.arrays import Floats, Ints
from evolution.jit import inline
from evolution.problems.jumpers import creature
from evolution.problems.jumpers.layout import Layout

FRICTION = 1.0
COLLISION_SLOP = 0.005  # pymunk's default suits pixels; in metres it lets the creature sink
COLLISION_BIAS = 0.6**60  # the share of an overlap left after a second; the default leaves a hard landing sunk in


def build_space(layout: Layout) -> tuple[pymunk.Space, pymunk.Body, list[pymunk.Shape]]:
    """The platforms, and the creature at the start. The goal is not solid, as touching it ends the trial."""
    space = pymunk.Space()
    space.gravity = (0, creature.GRAVITY)
    space.collision_slop = COLLISION_SLOP
    space.collision_bias = COLLISION_BIAS
    for x, y, width, height in layout.solids:
        solid = pymunk.Poly.create_box_bb(space.static_body, pymunk.BB(x, y, x + width, y + height))
        solid.friction = FRICTION
        space.add(solid)

    body = pymunk.Body()
    parts: list[pymunk.Shape] = [pymunk.Circle(body, radius, (x, y)) for x, y, radius in creature.CIRCLES]
    parts.append(pymunk.Poly(body, creature.CORNERS))
    masses = np.array([part.area for part in parts]) * (1, 1, creature.BASE_DENSITY)
    moments = [pymunk.moment_for_circle(1, 0, radius, (x, y)) for x, y, radius in creature.CIRCLES]
    moments.append(pymunk.moment_for_poly(1, creature.CORNERS))
    body.mass, body.moment = creature.MASS, creature.MASS * float((masses * moments).sum() / masses.sum())
    body.position = (layout.feet.x, layout.feet.y - creature.STANDING_HEIGHT)
    for part in parts:
        part.friction = FRICTION
    space.add(body, *parts)
    return space, body, parts


class Handles(NamedTuple):
    """The addresses of a space's objects, and the buffer through which the creature's motion is read and written."""

    space: int
    body: int
    parts: tuple[int, ...]
    first_part_id: int
    request: int
    cursor: Ints  # how far pymunk has come through `motion`
    motion: Floats  # angle, x, y, speed along x, speed along y, spin


def open_space(layout: Layout) -> tuple[Handles, Any]:
    """A new space's handles, and the objects that must be kept for as long as they are used."""
    space, body, parts = build_space(layout)
    motion = np.zeros(16)  # with room to spare, or pymunk would try to grow it
    buffer = ffi.new("pmFloatArray *", {"max": len(motion), "arr": ffi.cast("double *", motion.ctypes.data)})
    fields = lib.ANGLE | lib.POSITION | lib.VELOCITY | lib.ANGULAR_VELOCITY
    request = ffi.new("pmBatchedData *", {"floatArray": buffer, "fields": fields})
    handles = Handles(
        space=_address(space._space),
        body=_address(body._body),
        parts=tuple(_address(part._shape) for part in parts),
        first_part_id=len(layout.solids),
        request=_address(request),
        cursor=np.frombuffer(ffi.buffer(buffer), np.intc, 1),
        motion=motion,
    )
    return handles, (space, buffer, request)


def _address(pointer: Any) -> int:
    return int(ffi.cast("intptr_t", pointer))


def _c_function(name: str, second_argument: Any) -> Any:
    """Linked by name, since a kernel that held an address could not be cached."""
    binding.add_symbol(name, _address(ffi.addressof(lib, name)))
    return types.ExternalFunction(name, types.void(types.intp, second_argument))


_step = _c_function("cpSpaceStep", types.float64)
_set_last_step = _c_function("cpSpaceSetCurrentTimeStep", types.float64)
_add_shape = _c_function("cpSpaceAddShape", types.intp)
_remove_shape = _c_function("cpSpaceRemoveShape", types.intp)
_set_next_shape_id = _c_function("cpSpaceSetShapeIDCounter", types.intp)
_update_position = _c_function("cpBodyUpdatePosition", types.float64)
_read_motion = _c_function("pmSpaceBodyGetIteratorFuncBatched", types.intp)
_write_motion = _c_function("pmSpaceBodySetIteratorFuncBatched", types.intp)


@inline
def launch(handles: Handles, motion: tuple[float, float, float, float, float, float]) -> None:
    """Give the creature this motion, and make the space forget all that went before."""
    for part in handles.parts:  # forgets old contacts
        _remove_shape(handles.space, part)
    _update_position(handles.body, 0.0)  # forgets a pending push out of a platform
    for index, value in enumerate(motion):
        handles.motion[index] = value
    handles.cursor[0] = 0
    _write_motion(handles.body, handles.request)
    _set_next_shape_id(handles.space, handles.first_part_id)  # ids decide the order in which contacts are solved
    for part in handles.parts:
        _add_shape(handles.space, part)


@inline
def advance(handles: Handles, seconds: float) -> None:
    """Step the space, and bring `motion` up to date."""
    _set_last_step(handles.space, seconds)  # after a shorter step, Chipmunk would turn a landing into a bounce
    _step(handles.space, seconds)
    handles.cursor[0] = 0
    _read_motion(handles.body, handles.request)
