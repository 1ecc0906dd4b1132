package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"saucerhunt/ai"
	"saucerhunt/ai/bot"
	"saucerhunt/game"
	"saucerhunt/game/invasion"
	"saucerhunt/headless/campaign"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/messages"
	"saucerhunt/internal/prose"
	"saucerhunt/uplink"
)

// botFlags name outside programs. They are the only way to make this program run one.
type botFlags struct {
	players, policies commandsFlag
	timeout           wholeFlag
	showStderr        bool

	started []*bot.Program
}

func addBotFlags(cmd *cobra.Command) *botFlags {
	const day = 24 * 60 * 60
	f, flags := &botFlags{timeout: wholeFlag{value: 10, least: 1, most: day}}, cmd.Flags()
	flags.Var(&f.players, "bot", "make a program a value of player.model, as `NAME=CMD`; repeatable")
	flags.Var(&f.policies, "policy-bot", "the same for network.policy, as `NAME=CMD`")
	flags.Var(&f.timeout, "bot-timeout", "seconds that a bot may take to answer, or 60 at first")
	flags.BoolVar(&f.showStderr, "bot-stderr", false, "show what bots write to standard error")
	return f
}

func (f *botFlags) given() bool { return len(f.players)+len(f.policies) > 0 }

// forHunt is Saucer Hunt's withBots. It starts no process: a game does that when it needs one. Follow it with close.
func (f *botFlags) forHunt(cmd *cobra.Command) (func(hunt.Config) hunt.Config, error) {
	programs := f.huntPrograms(cmd)
	return func(c hunt.Config) hunt.Config { return c.WithPrograms(programs) }, nil
}

func (f *botFlags) huntPrograms(cmd *cobra.Command) hunt.Programs {
	type player = hunt.Program[func(game.Config, *game.Rules, ai.Order) ai.Player]
	type policy = hunt.Program[func(game.Config, *game.Rules) uplink.Policy]
	programs := hunt.Programs{Players: map[string]player{}, Policies: map[string]policy{}}
	for _, named := range f.players {
		program := f.program(cmd, named)
		programs.Players[named.name] = player{New: program.Player, Digest: program.Digest()}
	}
	for _, named := range f.policies {
		program := f.program(cmd, named)
		programs.Policies[named.name] = policy{New: program.Policy, Digest: program.Digest()}
	}
	return programs
}

// forMessages is the same for a game's messages.
func (f *botFlags) forMessages(cmd *cobra.Command) (func(messages.Config) messages.Config, error) {
	if len(f.players) > 0 {
		return nil, errors.New("this config is a game's messages, which have no player; it takes --policy-bot, and not --bot")
	}
	programs := f.huntPrograms(cmd)
	return func(c messages.Config) messages.Config { return c.WithPrograms(programs) }, nil
}

// forInvasion is the same for Invasion.
func (f *botFlags) forInvasion(cmd *cobra.Command) (func(campaign.Config) campaign.Config, error) {
	if len(f.policies) > 0 {
		return nil, errors.New("this config is Invasion, which takes --bot, and not --policy-bot")
	}
	programs := campaign.Programs{}
	for _, named := range f.players {
		program := f.program(cmd, named)
		programs[named.name] = hunt.Program[func(*invasion.Rules) invasion.Player]{New: program.Defender, Digest: program.Digest()}
	}
	return func(c campaign.Config) campaign.Config { return c.WithPrograms(programs) }, nil
}

func (f *botFlags) program(cmd *cobra.Command, named namedCommand) *bot.Program {
	timeout := time.Duration(f.timeout.value) * time.Second
	options := bot.Options{
		Name: named.name, Command: named.command, Timeout: timeout, FirstTimeout: max(timeout, time.Minute), Stderr: io.Discard,
		SlowStart: sync.OnceFunc(func() { warnOf(cmd, "still waiting for the first answer of "+named.name+". Does it flush its output?") }),
	}
	if f.showStderr {
		options.Stderr = cmd.ErrOrStderr()
	}
	program := bot.New(cmd.Context(), options)
	f.started = append(f.started, program)
	return program
}

func (f *botFlags) close() {
	for _, program := range f.started {
		program.Close()
	}
	f.started = nil
}

// entrants are the names of a condition's player and policy.
type entrants struct{ player, policy string }

// check refuses a config whose bots lack programs, and warns of a program that no condition uses.
func (f *botFlags) check(cmd *cobra.Command, config loaded) error {
	if !f.given() && !config.namesBots() {
		return nil
	}
	conditions, err := config.allEntrants()
	if err != nil {
		return badInput{err}
	}
	for _, named := range f.players {
		if !slices.ContainsFunc(conditions, func(c entrants) bool { return c.player == named.name }) {
			warnOf(cmd, "--bot "+named.name+" does not play here; "+
				prose.Either(cmd.Name() == "compare", "list it in --players, or ", "")+"add --set player.model="+named.name+".")
		}
	}
	for _, named := range f.policies {
		if !slices.ContainsFunc(conditions, func(c entrants) bool { return c.policy == named.name }) {
			warnOf(cmd, "--policy-bot "+named.name+" does not play here; "+
				prose.Either(cmd.Name() == "compare", "list it in --policies.", "add --set network.policy="+named.name+"."))
		}
	}
	return nil
}

// plainly returns a bot's own error, which names its game and its tick, in place of one that wraps it.
func plainly(err error) error {
	failure, _ := errors.AsType[*hunt.Failure](err)
	switch own, isBots := errors.AsType[*bot.Error](err); {
	case !isBots:
		return err
	case failure != nil && failure.Where != "":
		return fmt.Errorf("%s: %w", failure.Where, own)
	default:
		return own
	}
}

// placeholders returns the flags that a saved experiment needs in order to be played again. It keeps no command.
func (f *botFlags) placeholders() (flags []string) {
	for _, named := range f.players {
		flags = append(flags, "--bot "+named.name+"=COMMAND")
	}
	for _, named := range f.policies {
		flags = append(flags, "--policy-bot "+named.name+"=COMMAND")
	}
	return flags
}

// A commandsFlag is a list of NAME=COMMAND.
type commandsFlag []namedCommand

type namedCommand struct{ name, command string }

func (*commandsFlag) Type() string   { return "NAME=COMMAND" }
func (*commandsFlag) String() string { return "" }

func (f *commandsFlag) Set(text string) error {
	name, command, _ := strings.Cut(text, "=")
	named := namedCommand{strings.TrimSpace(name), strings.TrimSpace(command)}
	switch {
	case named.command == "":
		return errors.New(`needs a name and a command, as in 'mine=python3 bot.py'`)
	case slices.ContainsFunc(*f, func(other namedCommand) bool { return other.name == named.name }):
		return errors.New(prose.Clip(named.name) + " is given twice; give each bot its own name")
	}
	*f = append(*f, named)
	return nil
}
