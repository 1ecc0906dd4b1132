package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/headless/hunt"
	"saucerhunt/internal/prose"
	"saucerhunt/internal/schema"
	"saucerhunt/labs/traffic"
	"saucerhunt/results/table"
	"saucerhunt/uplink/link"
)

// An uplinkForm is how a client's traffic goes into a config.
type uplinkForm string

const (
	asGap  uplinkForm = "gap"
	asFlow uplinkForm = "flow"
)

func (uplinkForm) Choices() []string { return []string{string(asGap), string(asFlow)} }

func newTrafficUplinkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uplink FILE [CONFIG]",
		Short: "Print a config whose uplink is a captured client's",
		Long: `Print a config whose uplink is a captured client's, for 'saucerhunt compare'.

As a gap, fire commands leave at the pace of the game's packets. As a flow, they
compete with those packets for a link that has twice their bit rate, unless
network.bitrate_kbps is set.

` + configHelp(salvoPreset),
		Example: `  saucerhunt traffic uplink labs/traffic/testdata/openarena-2p.pcap.gz > arena.toml
  saucerhunt traffic uplink labs/traffic/testdata/openarena-2p.pcap.gz arcade --as flow --set network.bitrate_kbps=64`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return oneArg("a capture")(cmd, args)
			}
			return atMostArgs(2)(cmd, args)
		},
	}
	form := choiceFlag[uplinkForm]{what: "form", value: asGap}
	cmd.Flags().Var(&form, "as", "gap or flow")
	reader, source := addCaptureFlags(cmd), addConfigFlags(cmd, salvoPreset)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		config, err := source.load(args[1:])
		if err != nil {
			return err
		}
		grid, isHunt := asHunt(config)
		if !isHunt {
			return badInputf("%s: is of %s, which has no queue to compare; name a config of Saucer Hunt", source.source(args[1:]), config.info().name)
		}
		captured, err := reader.read(cmd, args[:1], 0)
		if err != nil {
			return err
		}
		comment := form.value.apply(captured.Uplink(), &grid.Base, source.overrides)
		if err := grid.Base.Check(); err != nil {
			return badInputf("%s: its traffic does not fit a config: %w", args[0], err)
		}
		comment = fmt.Sprintf("%s on the uplink of %s. %s", table.Label(source.source(args[1:])), table.Label(args[0]), comment)
		_, err = cmd.OutOrStdout().Write(grid.Encode(strings.Join(prose.Wrap(comment, table.Width-2), "\n")))
		return err
	}
	return cmd
}

// apply leaves the overrides' keys alone, and returns a comment on what it did.
func (form uplinkForm) apply(u traffic.Uplink, config *hunt.Config, overrides []string) string {
	network := &config.Network
	free := func(key string) bool { return !schema.Sets(overrides, "network."+key) }
	if free("header_bytes") {
		network.HeaderBytes = u.HeaderBytes
	}
	if form == asGap {
		if free("gap_ms") {
			network.GapMS = u.GapMS()
		}
		return fmt.Sprintf("Its client sends a packet every %v ms, and the gap here is %v ms. "+
			"If the game puts several commands in one packet, raise commands_per_packet.", u.GapMS(), network.GapMS)
	}
	const name = "captured"
	config.Flows = append(slices.DeleteFunc(config.Flows, func(f link.FlowConfig) bool { return f.Name == name }), u.Flow(name))
	if free("gap_ms") {
		network.GapMS = 0
	}
	if network.BitrateKbps == 0 && free("bitrate_kbps") {
		network.BitrateKbps = math.Ceil(2 * u.Kbps())
	}
	return fmt.Sprintf("Its client's packets, of %.1f kbit/s, are the flow %s. "+
		"No capture shows the link's bitrate_kbps, or the flow's rank, impact and worthless_after_ms: set them to suit.", u.Kbps(), name)
}
