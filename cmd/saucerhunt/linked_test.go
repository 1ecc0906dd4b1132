package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestWhatIsLinked(t *testing.T) {
	for _, c := range []struct {
		packages, env []string
		forbidden     string
	}{
		{[]string{"weapons", "uplink", "uplink/wire", "uplink/link", "game", "game/targetrange", "game/invasion", "ai", "ai/defender"}, nil, `^[^/]+\.|^saucerhunt/uplink/trace$`},
		{
			[]string{"cmd/saucerhunt-web"}, []string{"GOOS=js", "GOARCH=wasm"},
			`^net/http$|^gonum\.org/|^saucerhunt/(headless|results|labs/(sweeps|study|traffic|netplay/sim|netplay/website))$`,
		},
	} {
		for _, name := range c.packages {
			list := exec.CommandContext(t.Context(), "go", "list", "-deps", "saucerhunt/"+name)
			list.Env = append(os.Environ(), c.env...)
			linked, err := list.Output()
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			forbidden := regexp.MustCompile(c.forbidden)
			for path := range strings.FieldsSeq(string(linked)) {
				if forbidden.MatchString(path) {
					t.Errorf("%s links %s", name, path)
				}
			}
		}
	}
}
