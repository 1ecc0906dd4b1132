package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"

	"golang.org/x/sync/errgroup"

	"saucerhunt/game"
	"saucerhunt/internal/chance"
	"saucerhunt/internal/numeric"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/server"
	"saucerhunt/labs/netplay/sim"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/labs/study/internal/store"
)

// DryRunOptions configure a dry run. Its data depends only on Participants and Seed.
type DryRunOptions struct {
	Participants int
	Seed         uint64
	// Workers is all cores if 0.
	Workers int
}

// DryRun has model players take the study, on virtual time, and writes their data to a file that is marked as simulated.
// It replaces an earlier dry run there, and refuses a file of people's data. The models answer at random.
func DryRun(ctx context.Context, d Design, path string, options DryRunOptions) error {
	plan := d.design.Plan
	plan.Study.MaxParticipants = options.Participants
	data, err := store.Start(path, plan, true)
	if err != nil {
		return fileError(path, err)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(options.Workers, runtime.GOMAXPROCS(0)))
	for i := 0; i < options.Participants && err == nil && ctx.Err() == nil; i++ {
		m := simulatedParticipant{design: d.design, store: data, random: rand.New(rand.NewPCG(options.Seed, uint64(i)))}
		if m.Participant, err = data.Enrol(store.Token(fmt.Sprint(i)), m.random.Uint64()); err == nil {
			group.Go(func() error { return m.takePart(ctx) })
		}
	}
	err = cmp.Or(err, context.Cause(ctx))
	return errors.Join(cmp.Or(group.Wait(), err), data.Close())
}

// A simulatedParticipant is a simulated participant.
type simulatedParticipant struct {
	store.Participant
	design design.Design
	store  *store.Store
	random *rand.Rand
}

func (m simulatedParticipant) takePart(ctx context.Context) (err error) {
	// From 0.7 to 1.3, in whole hundredths so that every processor agrees.
	clumsiness := float64(70+m.random.IntN(61)) / 100
	for i := 0; i < len(m.Steps) && err == nil; i++ {
		switch step := m.Steps[i]; {
		case ctx.Err() != nil:
			return ctx.Err()
		case step.Plays():
			err = m.play(i, clumsiness)
		default:
			err = m.answer(i)
		}
	}
	return err
}

func (m simulatedParticipant) answer(step int) error {
	var answers []store.Answer
	for _, q := range m.design.Asked(m.Steps[step].Asks) {
		answer := store.Answer{Question: q.Name}
		if q.Kind == design.Scale {
			answer.Rating = 1 + m.random.IntN(design.ScalePoints)
		}
		answers = append(answers, answer)
	}
	return m.store.Answer(m.Number, step, answers)
}

// play tries again if the link breaks the game, as a person would. After a few tries it says so.
func (m simulatedParticipant) play(step int, clumsiness float64) error {
	const tries = 10
	condition := m.Steps[step].Condition
	menu := netplay.NewMenu(m.design.GameKind().ScalePlayer(m.design.Games[condition], clumsiness))
	for id := (store.AttemptID{Participant: m.Number, Step: step, Attempt: 1}); id.Attempt <= tries; id.Attempt++ {
		log, err := sim.Play(menu, menu.Default(0), game.ID{Seed: m.random.Uint64N(chance.Seeds), Number: 1})
		if err == nil {
			err = m.record(id, log)
		}
		if err != nil || log.Ending == server.Finished {
			return err
		}
	}
	return fmt.Errorf("condition %s: its link broke a game %d times running, as it would for people", m.design.Conditions[condition].Name, tries)
}

func (m simulatedParticipant) record(id store.AttemptID, log server.Log) error {
	_, err := m.store.Begin(id)
	if err == nil {
		_, err = m.store.Connect(id)
	}
	if err != nil || log.Ending == "" {
		return err
	}
	frameMS := numeric.Millis(sim.FrameTime)
	return errors.Join(m.store.End(id, log), m.store.ReportFrames(id, store.Frames{PerSecond: math.Round(1000 / frameMS), LongestMS: frameMS}))
}
