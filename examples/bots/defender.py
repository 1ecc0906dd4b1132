"""A player of Invasion that shields every bomb, and chases the saucer that came first.

saucerhunt compare invasion --bot 'mine=python3 examples/bots/defender.py' --players weak,mine
"""

import json
import sys
from typing import Any

WEAPON_FOR = {"scout": 0, "drone": 1}  # anything else gets the third weapon
speeds: list[float] = []
shielded = -1  # the number of the last bomb that has had a shield

for line in sys.stdin:
    message = json.loads(line)
    answer: dict[str, Any] = {}
    if message["type"] == "start":
        speeds, shielded = [weapon["speed"] for weapon in message["weapons"]], -1
    elif message["type"] == "act":
        now, delays = message["tick"], message["delay_ticks"]
        for bomb in message["bombs"]:
            if bomb["number"] > shielded and bomb["lands"] - now <= delays[-1] + 8:
                answer["shield"], shielded = True, bomb["number"]
                break
        for saucer in message["saucers"]:
            weapon = WEAPON_FOR.get(saucer["kind"], 2)
            ticks = delays[weapon] + saucer["row"] / speeds[weapon]
            if weapon in message["ready"] and saucer["enters"] <= now + ticks < saucer["leaves"]:
                answer["aim"] = saucer["x"] + saucer["speed"] * ticks
                if abs(answer["aim"] - message["ghost"]) < 1:
                    answer["fire"] = [weapon]
                break
    print(json.dumps(answer), flush=True)
