"""Measure the shipped Tetris strategies for the hall of fame: all of them, or those named.

python -m scripts.measure-hall-of-fame [NAME]...
"""

import json
import sys

from gasite.problems.tetris import records

entrants = records.entrants()
entries = json.loads(records.FILE.read_bytes()) if sys.argv[1:] else {}
for name in sys.argv[1:] or entrants:
    entries[name] = records.measure(entrants[name])
    print(f"{name}: {entries[name]['record']['mean']:,.0f} lines")
records.FILE.write_text(json.dumps(dict(sorted(entries.items())), indent=2) + "\n")
