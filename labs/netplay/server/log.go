package server

import "saucerhunt/labs/netplay/internal/referee"

// A Log is a game that has ended: its settings, commands, updates and latencies.
// It can Encode itself, Verify its score, and give a Recording to watch.
type Log = referee.Log

// Finished is the Ending of a Log whose game was played to its last tick, with no stall.
const Finished = referee.Finished

// MaxStall is the longest time for which a client may fail to answer, in a game that is to be Finished.
const MaxStall = referee.MaxStall

// IsLog reports whether text looks like a log, and not another of our files. It may be damaged.
func IsLog(text string) bool { return referee.IsLog(text) }

// ParseLog reads what Log.Encode wrote, or any file of Options.Logs, or says in one line why it cannot.
func ParseLog(text string) (Log, error) { return referee.Parse(text) }

// A Shot is a command of a Log, and what came of it.
type Shot = referee.Shot
