package site

import (
	"fmt"
	"net/http"

	"saucerhunt/labs/study/internal/design"
)

type thanks struct{ Text, Code string }

type ready struct {
	Instructions  string
	Practice      bool
	Seconds       float64
	Step, Attempt int
	Exhausted     bool
}

// present shows whatever the participant has to do next.
func (s *Site) present(v visit) error {
	retried, err := s.save(v.Number)
	switch {
	case err != nil:
		return err
	case retried:
		return redirect(v, "./")
	case v.Finished():
		s.render(v, http.StatusOK, "thanks", page[thanks]{Heading: "Thank you", Progress: s.progressOf(v), Body: thanks{s.plan.Study.Thanks, v.Code}})
		return nil
	case !v.Steps[v.Step].Plays():
		s.ask(v, http.StatusOK, s.formOf(v))
		return nil
	}
	attempts, err := s.Store.Attempts(v.Number, v.Step)
	if err != nil {
		return err
	}
	step := v.Steps[v.Step]
	s.render(v, http.StatusOK, "ready", page[ready]{Heading: s.captionOf(step), Progress: s.progressOf(v), Body: ready{
		Instructions: s.plan.Study.Instructions, Practice: step.Trial == 0, Seconds: s.plan.Conditions[step.Condition].LengthMS / 1000,
		Step: v.Step, Attempt: attempts + 1, Exhausted: attempts >= maxAttempts,
	}})
	return nil
}

func (s *Site) captionOf(step design.Step) string {
	switch {
	case step.Asks == design.AtStart:
		return "Before you play"
	case step.Asks == design.AtEnd:
		return "Before you go"
	case step.Asks == design.AfterTrial:
		return fmt.Sprintf("About trial %d", step.Trial)
	case step.Trial == 0:
		return "Practice"
	}
	return fmt.Sprintf("Trial %d of %d", step.Trial, s.plan.Trials())
}

func (s *Site) announceFinish(participant int) {
	s.News(fmt.Sprintf("Participant %d has finished.", participant))
}
