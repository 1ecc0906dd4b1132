package export

import (
	"encoding/json"
	"io"

	"saucerhunt/internal/lists"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/results/present"
)

// A typedDocument has the answers with none of the changes that a CSV needs for spreadsheets.
type typedDocument struct {
	FormatVersion int           `json:"format_version"`
	Simulated     bool          `json:"simulated"`
	Answers       []typedAnswer `json:"answers"`
}

// A typedAnswer is a row of the answers' CSV, with null for a figure or a condition that it lacks.
type typedAnswer struct {
	Participant int         `json:"participant"`
	When        design.When `json:"when"`
	Trial       *int        `json:"trial"`
	Condition   *string     `json:"condition"`
	Question    string      `json:"question"`
	Rating      *int        `json:"rating"`
	Text        string      `json:"text"`
}

func (e *exporter) writeTyped(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(typedDocument{present.FormatVersion, e.Simulated, lists.Each(e.answers, e.typed)})
}

func (e *exporter) typed(a answerRow) typedAnswer {
	typed := typedAnswer{Participant: a.participant, When: a.Asks, Question: a.Question, Text: a.Text}
	if a.Asks == design.AfterTrial {
		typed.Trial, typed.Condition = &a.Trial, &e.Plan.Conditions[a.Condition].Name
	}
	if a.Rating > 0 {
		typed.Rating = &a.Rating
	}
	return typed
}
