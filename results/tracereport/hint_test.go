package tracereport

import "testing"

func TestShellWord(t *testing.T) {
	for word, want := range map[string]string{
		"k=a/b.txt":       "k=a/b.txt",
		"k=Player's (ms)": `"k=Player's (ms)"`,
		`k=C:\logs\a.txt`: `"k=C:\logs\a.txt"`,
		`k=a\`:            `'k=a\'`,
		"k=$(it's)":       `'k=$(it'\''s)'`,
		"k=`a`; \"b\"":    "'k=`a`; \"b\"'",
	} {
		if got := shellWord(word); got != want {
			t.Errorf("%s: got %s, want %s", word, got, want)
		}
	}
}
