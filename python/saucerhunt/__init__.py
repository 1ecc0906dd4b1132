"""Gymnasium environments for Saucer Hunt. Importing this package registers them.

In SaucerHunt-v0 the agent fires. In SaucerHuntUplink-v0 it chooses what the uplink sends.
The rules are in the saucerhunt program, which must be on the PATH or named by $SAUCERHUNT.
"""

import gymnasium

from saucerhunt._pipe import ProgramError
from saucerhunt.single import SaucerHuntEnv, SaucerHuntUplinkEnv
from saucerhunt.vector import SaucerHuntUplinkVectorEnv, SaucerHuntVectorEnv

__all__ = ["ProgramError", "SaucerHuntEnv", "SaucerHuntUplinkEnv", "SaucerHuntUplinkVectorEnv", "SaucerHuntVectorEnv"]

gymnasium.register(
    "SaucerHunt-v0",
    entry_point="saucerhunt:SaucerHuntEnv",
    vector_entry_point="saucerhunt:SaucerHuntVectorEnv",
)
gymnasium.register(
    "SaucerHuntUplink-v0",
    entry_point="saucerhunt:SaucerHuntUplinkEnv",
    vector_entry_point="saucerhunt:SaucerHuntUplinkVectorEnv",
)
