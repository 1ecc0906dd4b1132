package exact

// Paired sums the differences in points between two conditions, game by game.
// The zero value is empty. Its JSON form is a stored format.
type Paired struct {
	Difference Sample `json:"difference"`
	// Relative is of the difference to the baseline's points.
	Relative  Ratio `json:"relative"`
	Differing int64 `json:"differing"`
}

// Add records one game's points under each.
func (p *Paired) Add(baseline, rival int64) {
	p.Difference.Add(rival - baseline)
	p.Relative.Add(rival-baseline, baseline)
	if rival != baseline {
		p.Differing++
	}
}

// Merge adds all of another's games.
func (p *Paired) Merge(other Paired) {
	p.Difference.Merge(other.Difference)
	p.Relative.Merge(other.Relative)
	p.Differing += other.Differing
}
