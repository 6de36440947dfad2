"""Experiments: vary a setting or two, repeat each value over many seeds, and weigh the evidence."""

from evolution.experiments.design import Design
from evolution.experiments.prose import conclusion, method
from evolution.experiments.results import Results, run_experiment
from evolution.experiments.runs import Outcome, complete

__all__ = ["Design", "Outcome", "Results", "complete", "conclusion", "method", "run_experiment"]
