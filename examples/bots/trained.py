"""The player that train.py has saved, as a bot.

saucerhunt compare salvo --set network.latency_ms=200 --players ideal,trained \
    --bot 'trained=python3 examples/bots/trained.py leads.json'
"""

import json
import sys
from pathlib import Path

seconds: list[float] = json.loads(Path(sys.argv[1]).read_text())
leads: list[float] = []  # in ticks

for line in sys.stdin:
    message = json.loads(line)
    answer: dict[str, object] = {}
    if message["type"] == "start":
        leads = [lead * 1000 / message["tick_ms"] for lead in seconds]
    elif message["type"] == "act":
        saucer, used = message["saucer"], [w for w in message["ready"] if leads[w] > 0]
        due = [w for w in used if saucer["speed"] * leads[w] >= saucer["distance"]]
        later = [leads[w] for w in used if w not in due]
        answer = {"fire": due, "sleep": {"lead_ticks": max(later)} if later else {}}
    print(json.dumps(answer), flush=True)
