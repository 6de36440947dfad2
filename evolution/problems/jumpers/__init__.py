"""Jumpers: a platform game played by breeding. A strategy is a list of jumps, and it wins by touching the goal."""

from evolution.problems.jumpers.game import Jumpers

problem = Jumpers()
