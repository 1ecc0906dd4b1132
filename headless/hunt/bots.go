package hunt

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/internal/schema"
	"saucerhunt/uplink"
)

// PlayerKey is the config key of the player.
const PlayerKey = "player.model"

// A BotConfig is a [[bot]] or [[policy_bot]] table. It only reserves a name, so that a stored game or
// sweep opens without the program. No key says how to run one.
type BotConfig struct {
	Name   string `toml:"name" doc:"An outside program's name. Its command is given on the command line."`
	Digest string `toml:"digest" optional:"true" doc:"It tells one version of that program from another."`
}

// Programs make the players and policies of bots, by their names.
type Programs struct {
	Players  map[string]Program[func(game.Config, *game.Rules, ai.Order) ai.Player]
	Policies map[string]Program[func(game.Config, *game.Rules) uplink.Policy]
}

// A Program is a function that makes a bot's players or policies, and the digest of its version.
type Program[New any] struct {
	New    New
	Digest string
}

// WithPrograms returns the config with those bots, beside any others that it has.
func (c Config) WithPrograms(programs Programs) Config {
	c.programs = programs
	c.Bots, c.PolicyBots = AllBots(c.Bots, programs.Players), AllBots(c.PolicyBots, programs.Policies)
	return c
}

// AllBots returns a config's bots and those that have programs, by name.
func AllBots[New any](stored []BotConfig, programs map[string]Program[New]) (bots []BotConfig) {
	for name, program := range programs {
		bots = append(bots, BotConfig{name, program.Digest})
	}
	bots = append(bots, stored...)
	slices.SortStableFunc(bots, func(a, b BotConfig) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(bots, func(a, b BotConfig) bool { return a.Name == b.Name })
}

func (c Config) botNames() []string { return NamesOfBots(AllBots(c.Bots, c.programs.Players)) }
func (c Config) policyBotNames() []string {
	return NamesOfBots(AllBots(c.PolicyBots, c.programs.Policies))
}

// NamesOfBots lists their names.
func NamesOfBots(bots []BotConfig) []string {
	return lists.Each(bots, func(bot BotConfig) string { return bot.Name })
}

// ChoiceList gives network.policy and player.model their choices: ours, and then the bots.
func (c Config) ChoiceList(list string) []string {
	if list == "players" {
		return append(ai.Ideal.Choices(), c.botNames()...)
	}
	return append(PolicyNames(), c.policyBotNames()...)
}

// PlayerIsBot reports whether player.model names a bot.
func (c Config) PlayerIsBot() bool { return slices.Contains(c.botNames(), string(c.Player.Model)) }

// PolicyIsBot reports whether network.policy names a bot.
func (c Config) PolicyIsBot() bool {
	return slices.Contains(c.policyBotNames(), string(c.Network.Policy))
}

// WithoutBots returns the config with the ideal player and FIFO in the place of any bots.
// Policies learn from that player, and a replay, which has the bots' choices, needs no more.
func (c Config) WithoutBots() Config {
	if c.PlayerIsBot() {
		c.Player.Model = ai.Ideal
	}
	if c.PolicyIsBot() {
		c.Network.Policy = game.FIFO
	}
	return c
}

// LearnsFromIdeal reports whether the policy learns from the ideal player, since the config's own is a bot.
func (c Config) LearnsFromIdeal() bool {
	return c.PlayerIsBot() && (learns(c.policy()) || c.policy().learnsPrices)
}

// CheckPrograms returns an error if the config is to be played by a bot whose program it lacks.
func (c Config) CheckPrograms() error {
	if name := string(c.Player.Model); c.PlayerIsBot() && c.programs.Players[name].New == nil {
		return LackingProgram(PlayerKey, name, "--bot")
	}
	if name := string(c.Network.Policy); c.PolicyIsBot() && c.programs.Policies[name].New == nil {
		return LackingProgram(game.PolicyKey, name, "--policy-bot")
	}
	return nil
}

// LackingProgram returns the error of a key that names a bot, for which a flag must give the command.
func LackingProgram(key, name, flag string) error {
	return schema.Errorf(key, "%s is an outside program, and only the command line can say how to run one; add %s '%[1]s=COMMAND'", name, flag)
}

// checkBots checks the bots' names, and that the player and the policy are among the choices.
func (c Config) checkBots() error {
	if len(c.Bots)+len(c.PolicyBots)+len(c.programs.Players)+len(c.programs.Policies) == 0 {
		return CheckPolicy(c.Network.Policy) // and ai.New checks the player
	}
	return cmp.Or(
		CheckAmongBots(PlayerKey, "model", string(c.Player.Model), c.ChoiceList("players"), c.botNames()),
		CheckAmongBots(game.PolicyKey, "policy", string(c.Network.Policy), c.ChoiceList("policies"), c.policyBotNames()))
}

// CheckAmongBots checks a key's value against its choices, and the names of the bots among those.
func CheckAmongBots(key, what, value string, choices, bots []string) error {
	for _, name := range bots {
		if problem := botNameProblem(name, choices); problem != "" {
			return schema.Errorf(key, "a bot cannot be named %q: %s", prose.Clip(name), problem)
		}
	}
	if !slices.Contains(choices, value) {
		return schema.Errorf(key, "%s", schema.UnknownChoice(what, value, choices))
	}
	return nil
}

// botNameProblem keeps to names that are safe in a list, a file and a spreadsheet. The choices include the name itself.
func botNameProblem(name string, choices []string) string {
	alike := lists.Where(append(choices, "all"), func(choice string) bool { return strings.EqualFold(choice, name) })
	switch {
	case !regexp.MustCompile(`^\pL[\pL\pN_.-]{0,31}$`).MatchString(name):
		return "use a letter, and then up to 31 letters, digits, dots, dashes or underscores"
	case len(alike) > 1:
		return "that name is taken"
	}
	return ""
}

// withBots returns the condition with any bots of its config as its own player and policy.
func (c Condition) withBots() Condition {
	config := c.Config
	if newPlayer := config.programs.Players[string(config.Player.Model)].New; newPlayer != nil && c.NewPlayer == nil {
		c.NewPlayer = func(rules *game.Rules) ai.Player { return newPlayer(config.Config, rules, config.Player.SameTickOrder) }
	}
	if newPolicy := config.programs.Policies[string(config.Network.Policy)].New; newPolicy != nil && c.NewPolicy == nil {
		c.NewPolicy = func(rules *game.Rules) uplink.Policy { return newPolicy(config.Config, rules) }
	}
	c.Config = config.WithoutBots()
	return c
}
