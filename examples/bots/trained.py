"""The player that train.py has saved, as a bot.

saucerhunt compare salvo --set network.latency_ms=200 --players ideal,trained \
    --bot 'trained=python3 examples/bots/trained.py weights.json'
"""

import json
import sys
from pathlib import Path

lines: list[list[float]] = json.loads(Path(sys.argv[1]).read_text())

for line in sys.stdin:
    message = json.loads(line)
    due = []
    if message["type"] == "act":
        saucer = message["saucer"]
        due = [w for w in message["ready"] if saucer["distance"] < lines[w][0] * saucer["speed"] + lines[w][1]]
    print(json.dumps({"fire": due}), flush=True)
