"""A player that fires every weapon at each saucer, and allows for the latency.

saucerhunt compare salvo --bot 'mine=python3 examples/bots/player.py' --players ideal,mine
"""

import json
import sys

leads: list[float] = []  # for each weapon, the ticks from a press to its blast

for line in sys.stdin:
    message = json.loads(line)
    answer: dict[str, object] = {}
    if message["type"] == "start":
        lag = message["latency_ms"] / message["tick_ms"]
        leads = [weapon["flight_ticks"] + lag + 0.5 for weapon in message["weapons"]]
    elif message["type"] == "act":
        saucer = message["saucer"]
        due = [w for w in message["ready"] if saucer["speed"] * leads[w] >= saucer["distance"]]
        later = [leads[w] for w in message["ready"] if w not in due]
        answer = {"fire": due, "sleep": {"lead_ticks": max(later, default=0)}}
    print(json.dumps(answer), flush=True)
