"""Telling, at the least cost, that a process is as its page last saw it. In a crowd, that answers most polls."""

from gasite.pages.marks import mark_of
from gasite.processes.models import Process
from gasite.processes.revisions import revision


def news_mark(process: Process) -> str:
    """Every turn adds to its CPU time, so that stands for progress within a generation."""
    progress = [process.length, process.cpu_seconds, process.overdue]
    return mark_of([process.status, revision(process), progress])
