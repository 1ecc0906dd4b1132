package runner

// Progress counts the games played so far, those of calibration included.
type Progress struct {
	Done, Total int64
	Calibrating bool
}

// A Meter reports progress across the stages of some work.
type Meter struct {
	Progress
	// Report may be nil.
	Report func(Progress)
}

// Advance counts so many more games. A nil Meter ignores them.
func (m *Meter) Advance(games int) {
	if m == nil {
		return
	}
	m.Done += int64(games)
	if m.Report != nil {
		m.Report(m.Progress)
	}
}
