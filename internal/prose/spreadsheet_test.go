package prose

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"saucerhunt/internal/testkit"
)

func TestApostrophesGoOnlyWhereACellCanStart(t *testing.T) {
	for text, want := range map[string]string{
		"Faults:\n- slow\n\n- jerky": "Faults: - slow - jerky", "- one\n- two": "'- one - two", "two\nlines - kept": "two\nlines - kept",
		"a;=1": "a;'=1", "a;\t=1": "a;\t'=1", "a;\n=1": "a; '=1", `a;"=1`: `a;"'=1`, "a, =1": "a, =1", `"-quoted"`: `"-quoted"`,
	} {
		if got := SpreadsheetText(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestNoCellIsAFormulaWhereverCellsStart(t *testing.T) {
	testkit.CheckProperty(t, 3000, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.RuneFrom([]rune("a=-＠;\t\r\n \u00a0\"'")), 0, 8, -1).Draw(t, "text")
		guarded := SpreadsheetText(text)
		for i, cell := range strings.Split(strings.NewReplacer("\t", ";", "\r", ";", "\n", ";").Replace(guarded), ";") {
			if i > 0 {
				cell = strings.ReplaceAll(cell, `"`, "") // which are no part of a cell that starts inside quotes
			}
			if strings.IndexAny(strings.TrimSpace(cell), "=-＠") == 0 {
				t.Fatalf("%q has the cell %q", guarded, cell)
			}
		}
		if back := FromSpreadsheetText(guarded); !strings.ContainsAny(text, "'\r\n") && back != text {
			t.Fatalf("it comes back as %q", back)
		}
	})
}

func TestTheGuardsOfVersionOneAreUndone(t *testing.T) {
	if got := FromSpreadsheetText("'\t=1\n'- two;' @x"); got != "\t=1\n- two; @x" {
		t.Errorf("got %q", got)
	}
}

func TestFormulasAreGuarded(t *testing.T) {
	for text, want := range map[string]string{"=1+1": "'=1+1", "@x": "'@x", "\t=1": "\t'=1", "-2": "'-2", "+a": "'+a", "a=b": "a=b", "": ""} {
		if got := SpreadsheetText(text); got != want {
			t.Errorf("spreadsheet: %q, want %q", got, want)
		}
	}
}

func TestFromSpreadsheetTextUndoesOnlyTheGuard(t *testing.T) {
	for _, text := range []string{"=1+1", "-5", "@home", "'tis", "'", "plain", ""} {
		if got := FromSpreadsheetText(SpreadsheetText(text)); got != text {
			t.Errorf("%q came back as %q", text, got)
		}
	}
}
