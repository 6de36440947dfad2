"""An experiment in sentences: what was done, and what the evidence shows. The site and the command show these too."""

from evolution.experiments.prose.methods import method
from evolution.experiments.prose.phrases import no_effect, setting_name
from evolution.experiments.prose.verdicts import cautions, conclusion, verdict

__all__ = ["cautions", "conclusion", "method", "no_effect", "setting_name", "verdict"]
