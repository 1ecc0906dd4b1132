package uplink

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"
)

const fileVersion, fileKind, fileLimit = 1, "saucerhunt uplink", 16 << 20

// A file is a stored format: fields and kinds of policy may be added only with a new version.
type file struct {
	Version int    `json:"format_version"`
	Kind    string `json:"kind"`
	Options
	Policy *filePolicy `json:"policy"`
}

// A filePolicy has the fields that its kind needs.
type filePolicy struct {
	Kind string `json:"kind"`
	// Values has each flow's rank, slope or weight.
	Values          []int64         `json:"values,omitempty"`
	Step            time.Duration   `json:"step_ns,omitempty"`
	Curves          []Curve         `json:"curves,omitempty"`
	Latency         time.Duration   `json:"latency_ns,omitempty"`
	Spacing         time.Duration   `json:"spacing_ns,omitempty"`
	Costs           []Impact        `json:"costs,omitempty"`
	DiscountPercent int             `json:"discount_percent,omitempty"`
	Quick           bool            `json:"quick,omitempty"`
	Limit           time.Duration   `json:"limit_ns,omitempty"`
	Limits          []time.Duration `json:"limits_ns,omitempty"`
	YieldsTo        [][]Flow        `json:"yields_to,omitempty"`
	Follows         *filePolicy     `json:"follows,omitempty"`
}

// Save writes a link and its policy for Load. The policy must be one of this package's, and a Lookahead must go by Deadlines or ByCurves.
func Save(w io.Writer, options Options) error {
	policy, err := describe(options.Policy)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(file{fileVersion, fileKind, options, policy})
}

func describe(policy Policy) (_ *filePolicy, err error) {
	var f filePolicy
	forecast := func(kind string, of Forecast) {
		f.Kind, f.Curves, f.Latency, f.Spacing = kind, of.Curves, of.Latency, of.Spacing
	}
	switch p := policy.(type) {
	case nil, fifo:
		f.Kind = "fifo"
	case *ranked:
		f.Kind, f.Values = "priority", slices.Clone(p.keys)
		for i := 0; !p.perSendTime && i < len(f.Values); i++ {
			f.Values[i] = -f.Values[i]
		}
		if !p.perSendTime {
			f.Kind = "strict"
		}
	case *accumulator:
		f = filePolicy{Kind: "accumulator", Values: p.weights, Step: p.step}
	case *steepest:
		forecast("steepest", p.Forecast)
	case *bestOrder:
		forecast("best_order", p.Forecast)
	case *lookahead:
		switch outlook := p.Outlook.(type) {
		case Deadlines:
			f.Kind = "lookahead_by_deadlines"
		case *byCurves:
			forecast("lookahead", outlook.Forecast)
			f.Costs = outlook.costs
		default:
			return nil, errors.New("this lookahead judges by the state of its game, which no file can hold")
		}
		f.Spacing, f.DiscountPercent, f.Quick = p.Spacing, p.DiscountPercent, p.Quick // its Jitter is for prizes, which neither has
	case *longestWait:
		f = filePolicy{Kind: "longest_wait", Limit: p.limit}
		f.Follows, err = describe(p.policy)
	case *expiring:
		f = filePolicy{Kind: "expiring", Limits: p.patience}
		f.Follows, err = describe(p.policy)
	case *yielding:
		f = filePolicy{Kind: "yielding", YieldsTo: p.yieldsTo}
		f.Follows, err = describe(p.policy)
	default:
		err = fmt.Errorf("a policy of type %T cannot be saved", policy)
	}
	return &f, err
}

// Load reads the file that 'saucerhunt export' or Save has written: a link, its flows and its policy, ready for New.
func Load(r io.Reader) (Options, error) {
	text, err := io.ReadAll(io.LimitReader(r, fileLimit))
	if err != nil {
		return Options{}, err
	}
	var f file
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(text, []byte("\uFEFF"))))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&f)
	switch {
	case f.Kind == fileKind && f.Version != fileVersion:
		return Options{}, fmt.Errorf("the uplink's file is of format version %d, and this package reads version %d", f.Version, fileVersion)
	case err != nil && (f.Kind == "" || f.Kind == fileKind):
		return Options{}, fmt.Errorf("the uplink's file is not UTF-8 JSON as 'saucerhunt export' writes it: %w", err)
	case f.Kind != fileKind:
		return Options{}, errors.New("the JSON is not an uplink's file; it must come from 'saucerhunt export'")
	}
	f.Options.Policy, err = f.Policy.build()
	if err := cmp.Or(err, f.check()); err != nil {
		return Options{}, fmt.Errorf("the uplink's file is damaged: %w", err)
	}
	return f.Options, nil
}

func (f *file) check() error {
	if min(f.Gap, f.CatchUp, f.NeverDropWait) < 0 || min(f.Overhead, f.Limit, f.PerPacket, f.Repeats, f.PacketBytes) < 0 || f.Bitrate < 0 {
		return errors.New("a time, size or count of its link is negative")
	}
	if f.PacketBytes > 0 && f.PacketBytes < f.Overhead {
		return errors.New("packet_bytes leaves no room beside the overhead")
	}
	for p := f.Policy; p != nil && len(f.Flows) > 0; p = p.Follows {
		if n := max(len(p.Values), len(p.Curves), len(p.Costs), len(p.Limits), len(p.YieldsTo)); n > len(f.Flows) {
			return fmt.Errorf("its policy has a list of %d for %d flows", n, len(f.Flows))
		}
	}
	return nil
}

func (f *filePolicy) build() (Policy, error) {
	if f == nil {
		return nil, errors.New("a policy is missing")
	}
	if !areSound(f.Curves) {
		return nil, errors.New("a curve is out of order or out of range")
	}
	forecast := Forecast{Curves: f.Curves, Latency: f.Latency, Spacing: f.Spacing}
	lookahead := LookaheadOptions{DiscountPercent: f.DiscountPercent, Spacing: f.Spacing, Quick: f.Quick}
	switch f.Kind {
	case "fifo":
		return FIFO(), nil
	case "priority":
		return &ranked{keys: f.Values, perSendTime: true}, nil
	case "strict":
		return Strict(f.Values), nil
	case "accumulator":
		return Accumulator(f.Values, f.Step), nil
	case "steepest":
		return Steepest(forecast), nil
	case "best_order":
		return BestOrder(forecast), nil
	case "lookahead":
		lookahead.Outlook = ByCurves(forecast, f.Costs)
		return Lookahead(lookahead), nil
	case "lookahead_by_deadlines":
		return Lookahead(lookahead), nil
	}
	followed, err := f.Follows.build()
	switch f.Kind {
	case "longest_wait":
		return LongestWait(followed, f.Limit), err
	case "expiring":
		return Expiring(followed, f.Limits), err
	case "yielding":
		return Yielding(followed, f.YieldsTo), err
	}
	return nil, fmt.Errorf("there is no kind of policy named %.40q", f.Kind)
}

func areSound(curves []Curve) bool {
	const largest = 1 << 60
	return !slices.ContainsFunc(curves, func(curve Curve) bool {
		return !slices.IsSortedFunc(curve, func(a, b Point) int { return cmp.Compare(a.Delay, b.Delay) }) ||
			slices.ContainsFunc(curve, func(p Point) bool {
				return p.Delay < 0 || p.Delay > largest || p.Impact < -largest || p.Impact > largest
			})
	})
}
