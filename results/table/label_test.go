package table

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"saucerhunt/internal/testkit"
)

func TestLabelsKeepWhatTellsNamesApart(t *testing.T) {
	long, huge := strings.Repeat("x", 25), strings.Repeat("x", 99)
	for _, c := range []struct{ names, want []string }{
		{[]string{"a", "b", "a"}, []string{"a", "b", "a"}},
		{[]string{"a" + huge, "b" + huge}, []string{"a" + long[:18] + "…" + long[:19], "b" + long[:18] + "…" + long[:19]}},
		{[]string{long + "1" + long + "a", long + "2" + long + "b"}, []string{long + "1" + long + "a", long + "2" + long + "b"}},
		{[]string{"a b", "a  b"}, []string{`a b ["a b"]`, `a b ["a \x20b"]`}},
		{[]string{huge + "1" + huge, huge + "2" + huge}, []string{
			huge[:59] + "…" + huge[:59] + ` ["xxxxxx1xxxxxx"]`, huge[:59] + "…" + huge[:59] + ` ["xxxxxx2xxxxxx"]`}},
	} {
		if got := Labels(c.names); !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestNoTwoNamesGetLabelsThatReadTheSame(t *testing.T) {
	parts := rapid.SampledFrom([]string{"1", "2", " ", "\n", "\x1b", "\x00", "\u200b", "é", "e\u0301", "…", " #1", strings.Repeat("光", 15), strings.Repeat("x", 70)})
	asRead := strings.NewReplacer("\u200b", "", "e\u0301", "é")
	testkit.CheckProperty(t, 500, func(t *rapid.T) {
		stem := rapid.SliceOfN(parts, 1, 8).Draw(t, "stem")
		names := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) string {
			changed := slices.Clone(stem)
			changed[rapid.IntRange(0, len(stem)-1).Draw(t, "place")] = parts.Draw(t, "part")
			return strings.Join(changed, "")
		}), 2, 8).Draw(t, "names")
		owners := map[string]string{}
		for i, label := range Labels(names) {
			read := strings.Join(strings.Fields(asRead.Replace(label)), " ")
			if owner, taken := owners[read]; taken && owner != names[i] || width(label) > longLabel+shortLabel+10 || strings.ContainsAny(label, "\n\x1b\x00") {
				t.Fatalf("%q gets the label %q; %q has one that reads so", names[i], label, owner)
			}
			owners[read] = names[i]
		}
	})
}
