package scene

import (
	"slices"
	"time"

	"saucerhunt/game/targetrange"
	"saucerhunt/labs/netplay"
)

// rangeGame is the networkGame of the target range.
type rangeGame struct{}

func (rangeGame) lobbyHint(a *App) string { return a.AimingHint() }

func (rangeGame) online(o *Online) (onlineScreen, error) { return &OnlineRange{Online: o}, nil }

func (rangeGame) logViewer(viewer *Viewer, log netplay.Recording) (Screen, error) {
	replayed := &RangePlayback{Recording: log}
	viewer.playbacks = []playback{replayed}
	return &RangeViewer{viewer, replayed}, nil
}

// OnlineRange is the screen for playing the target range.
type OnlineRange struct {
	*Online
	Picture netplay.RangePicture
}

func (*OnlineRange) aiming() {}

func (r *OnlineRange) shoot(client *netplay.Client, now time.Duration, in Input) {
	mirror := client.Range()
	field := RangeField{r.Game.Range.Rules, r.app.Page.Range(0, 0).Room}
	for _, tap := range in.Taps {
		if field.Area().Contains(tap) && mirror.Shoot(now, r.Picture, field.OnField(tap)) {
			r.app.playSounds(Cue{Sound: PressSound})
		}
	}
}

func (r *OnlineRange) look(client *netplay.Client, now time.Duration) {
	oldMarks := len(r.Picture.Marks)
	r.Picture = client.Range().Look(now)
	r.app.playSounds(cuesOf(r.Picture.Marks[oldMarks:])...)
}

// A RangeViewer shows a server's log of the target range.
type RangeViewer struct {
	*Viewer
	Log *RangePlayback
}

// A RangeField fits the target range's field into some room on the page.
type RangeField struct {
	Rules *targetrange.Rules
	Room  Rect
}

// Scale returns the size of one of the field's pixels, in page units.
func (f RangeField) Scale() float64 {
	return min(f.Room.W/f.Rules.Size().X.Pixels(), f.Room.H/f.Rules.Size().Y.Pixels())
}

// Area returns where the field is on the page.
func (f RangeField) Area() Rect {
	w, h := f.Scale()*f.Rules.Size().X.Pixels(), f.Scale()*f.Rules.Size().Y.Pixels()
	return Rect{f.Room.X + (f.Room.W-w)/2, f.Room.Y + (f.Room.H-h)/2, w, h}
}

// OnPage converts a point of the field to a point of the page.
func (f RangeField) OnPage(p targetrange.Point) Point {
	return f.Area().At(0, 0).Plus(f.Scale()*p.X.Pixels(), f.Scale()*p.Y.Pixels())
}

// OnField converts a point of the page to a point of the field.
func (f RangeField) OnField(p Point) targetrange.Point {
	return targetrange.Point{X: targetrange.Pixels((p.X - f.Area().X) / f.Scale()), Y: targetrange.Pixels((p.Y - f.Area().Y) / f.Scale())}
}

func cuesOf(marks []netplay.Mark) []Cue {
	var cues []Cue
	for _, mark := range marks {
		if mark.Hit {
			cues = append(cues, Cue{Sound: HitSound})
		} else {
			cues = append(cues, Cue{Sound: MissSound})
		}
	}
	return cues
}

// A RangePlayback is a logged game of the target range, as its server saw it.
type RangePlayback struct {
	netplay.Recording
	clock time.Duration
}

// Time implements playback.
func (r *RangePlayback) Time() time.Duration { return r.clock }

// Tick implements playback.
func (r *RangePlayback) Tick() int { return int(r.clock / r.Game.Tick) }

// Length implements playback. It includes the shots that arrived after the last tick.
func (r *RangePlayback) Length() time.Duration {
	length := time.Duration(max(1, r.Ticks)) * r.Game.Tick
	if len(r.Marks) > 0 {
		length = max(length, r.Marks[len(r.Marks)-1].At)
	}
	return length
}

// Over implements playback.
func (r *RangePlayback) Over() bool { return r.clock >= r.Length() }

func (r *RangePlayback) tickLength() time.Duration { return r.Game.Tick }
func (r *RangePlayback) seek(to time.Duration)     { r.clock = min(max(to, 0), r.Length()) }

func (r *RangePlayback) advance(by time.Duration) []Cue {
	oldMarks := len(r.marks())
	r.seek(r.clock + by)
	return cuesOf(r.marks()[oldMarks:])
}

func (r *RangePlayback) marks() []netplay.Mark {
	if later := slices.IndexFunc(r.Marks, func(m netplay.Mark) bool { return m.At > r.clock }); later >= 0 {
		return r.Marks[:later]
	}
	return r.Marks
}

// Picture returns what there is to draw.
func (r *RangePlayback) Picture() netplay.RangePicture {
	p := netplay.RangePicture{Now: r.clock, Target: r.Targets[min(r.Tick(), len(r.Targets)-1)], Marks: r.marks()}
	for _, mark := range p.Marks {
		p.Score.Add(mark.Verdict)
	}
	p.Present = p.Target.Target >= p.Score.Hits
	return p
}
