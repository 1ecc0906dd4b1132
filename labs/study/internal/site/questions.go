package site

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"saucerhunt/labs/study/internal/design"
	"saucerhunt/labs/study/internal/store"
)

// A form is a page of questions, with the answers so far.
type form struct {
	Step   int
	Fields []field
	// Trouble says why it was not taken.
	Trouble string
}

type field struct {
	design.Question
	// ID names it in the form, where a researcher's name might not do.
	ID     string
	Answer store.Answer
	Error  string
}

func (f field) Free() bool { return f.Kind == design.FreeText }
func (field) Longest() int { return longestAnswer }

func (field) Points() []int {
	points := make([]int, design.ScalePoints)
	for i := range points {
		points[i] = i + 1
	}
	return points
}

// End returns the words for a point of the scale, if it has any.
func (f field) End(point int) string {
	return map[int]string{1: f.Low, design.ScalePoints: f.High}[point]
}

func (s *Site) formOf(v visit) form {
	f := form{Step: v.Step}
	for i, q := range s.plan.Asked(v.Steps[v.Step].Asks) {
		f.Fields = append(f.Fields, field{Question: q, ID: fmt.Sprint("q", i+1), Answer: store.Answer{Question: q.Name}})
	}
	return f
}

func (s *Site) ask(v visit, status int, f form) {
	s.render(v, status, "questions", page[form]{Heading: s.captionOf(v.Steps[v.Step]), Progress: s.progressOf(v), Body: f})
}

// answer takes a form, or shows it again with all that was entered. One that has been taken is not taken again.
func (s *Site) answer(v visit) error {
	if err := parseForm(v.request); err != nil {
		return err
	}
	step, err := strconv.Atoi(v.request.PostForm.Get("step"))
	switch {
	case err != nil || step > v.Step:
		return errBadForm
	case step < v.Step || v.Finished() || v.Steps[step].Plays():
		return redirect(v, "./")
	}
	f := s.formOf(v)
	var answers []store.Answer
	for i := range f.Fields {
		field := &f.Fields[i]
		field.read(v.request.PostForm.Get(field.ID))
		if field.Error != "" {
			f.Trouble = "Nothing is saved yet. Please look at the questions that are marked."
		}
		answers = append(answers, field.Answer)
	}
	if f.Trouble != "" {
		s.ask(v, http.StatusUnprocessableEntity, f)
		return nil
	}
	if err := s.Store.Answer(v.Number, step, answers); err != nil {
		p := s.problemOf(err)
		f.Trouble = p.Text + " Your answers are still below, to send again."
		s.ask(v, p.status, f)
		return nil
	}
	if step == len(v.Steps)-1 {
		s.announceFinish(v.Number)
	}
	return redirect(v, "./")
}

func (f *field) read(value string) {
	value = plainText(value)
	rating, err := strconv.Atoi(strings.TrimSpace(value))
	switch {
	case strings.TrimSpace(value) == "":
		if !f.Optional {
			f.Error = "This one needs an answer."
		}
	case f.Free():
		f.Answer.Text = value
		if utf8.RuneCountInString(value) > longestAnswer {
			f.Error = fmt.Sprintf("Please keep it to %d characters.", longestAnswer)
		}
	case err != nil || rating < 1 || rating > design.ScalePoints:
		f.Error = fmt.Sprintf("Choose a number from 1 to %d.", design.ScalePoints)
	default:
		f.Answer.Rating = rating
	}
}

// plainText drops control characters, which cannot be typed and could drive a terminal. Line breaks and tabs stay.
func plainText(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}
