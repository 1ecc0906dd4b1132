package present

import (
	"encoding/json"
	"strings"
	"testing"

	"saucerhunt/results"
)

func TestPercentOfNeverRoundsToNoneOrAll(t *testing.T) {
	for share, want := range map[results.Number]string{0: "0%", 0.001: "under 1%", 0.5: "50%", 0.999: "over 99%", 1: "100%"} {
		if got := PercentOf(share); got != want {
			t.Errorf("%v is %q, want %q", share, got, want)
		}
	}
}

func TestTextIsGuardedInCSVAndLeftAloneInJSON(t *testing.T) {
	record := Record{TextCell("=name", "=a;@b"), NumberCell("x", -1.5), NumberCell("none", results.Undefined()), ValueCell("on", "true")}
	var out strings.Builder
	if err := WriteCSV(&out, []Record{record}); err != nil || out.String() != "'=name,x,none,on\n'=a;'@b,-1.5,,true\n" {
		t.Errorf("CSV is %q (%v)", &out, err)
	}
	if got, err := json.Marshal(record); err != nil || string(got) != `{"=name":"=a;@b","x":-1.5,"none":null,"on":true}` {
		t.Errorf("JSON is %s (%v)", got, err)
	}
}
