"""A policy that sends the heaviest shot which should hit if the saucer keeps its speed.

saucerhunt compare salvo --policy-bot 'mine=python3 examples/bots/policy.py' --policies priority,mine
"""

import json
import sys
from typing import Any


def choose(game: dict[str, Any], message: dict[str, Any]) -> dict[str, int]:
    saucer, waiting = message["saucer"], message["waiting"]
    values: list[tuple[bool, float]] = []
    for place, command in enumerate(waiting):
        if command["weapon"] is None:  # a flow's message goes when no shot waits, by its rank
            values.append((False, game["flows"][command["flow"]]["rank"]))
        elif saucer is None or command["saucer"] != saucer["number"]:
            return {"drop": place}
        else:
            weapon = game["weapons"][command["weapon"]]
            ticks = weapon["flight_ticks"] + game["latency_ms"] / game["tick_ms"]
            offset = saucer["distance"] - saucer["speed"] * ticks
            values.append((True, weapon["damage"] if abs(offset) <= weapon["reach"] else 0))
    return {"send": values.index(max(values))}


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        game = message
    print(json.dumps(choose(game, message) if message["type"] == "choose" else {}), flush=True)
