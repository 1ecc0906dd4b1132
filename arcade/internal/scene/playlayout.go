package scene

// HUDHeight is the height of the strip above every game, including its time bar.
const HUDHeight = 46

// CornerButton returns the button that pauses or leaves a game, for a mouse or a finger.
func (p Page) CornerButton() Rect {
	return Rect{p.W - smallestButton - 2, 0, smallestButton, smallestButton}
}

// OverlaySwitch returns the button that opens and closes a server's overlay.
func (p Page) OverlaySwitch() Rect {
	width := 84.0
	if p.Portrait() {
		width = 56
	}
	return Rect{p.CornerButton().X - width - 2, 0, width, smallestButton}
}

// UplinkHeight returns the height of the uplink's panel. A short panel has no row of labels.
func UplinkHeight(short bool) float64 {
	if short {
		return 44
	}
	return 68
}

// A HuntLayout places the parts of a game of Saucer Hunt.
type HuntLayout struct {
	// Field is where saucers fly and bullets climb.
	Field, Uplink Rect
	Cards         []Rect
}

// Sky returns where a tap fires every weapon: all that is above the ground.
func (l HuntLayout) Sky() Rect { return Rect{W: l.Field.W, H: l.Field.Y + l.Field.H} }

// Hunt returns the layout for a number of weapon cards, which may be 0. It leaves the height below free at the bottom.
func (p Page) Hunt(cards int, below float64) HuntLayout {
	room := p.Area().Inset(margin, 0)
	room.TakeTop(HUDHeight, 0)
	room.TakeBottom(below, 6)
	l := HuntLayout{Cards: p.takeCards(&room, cards)}
	l.Uplink = room.TakeBottom(UplinkHeight(p.Short()), 3)
	l.Field = Rect{0, room.Y, p.W, room.H}
	return l
}

// takeCards cuts the weapons' cards off the bottom of the room. A card is smaller than a button only if there are very many.
func (p Page) takeCards(room *Rect, count int) []Rect {
	if count == 0 {
		return nil
	}
	const (
		widest = 228
		tall   = 78  // the height of a card that shows its figures
		named  = 100 // the width of a card that shows its name
	)
	// Cards are wide enough for their names if they then fit in one row, or in two on a portrait page.
	rows := cellsFor(count, int(room.W/named))
	if rows > 2 || (rows > 1 && !p.Portrait()) {
		rows = cellsFor(count, int(room.W/(smallestButton+buttonGap)))
	}
	height := heightOfRows(rows)
	columns := cellsFor(count, rows)
	tallHeight := float64(rows)*(tall+buttonGap) - buttonGap
	namesFit := float64(columns*named) <= room.W
	if tallHeight <= room.H/4 && namesFit && !p.Short() {
		height = tallHeight
	}
	area := room.TakeBottom(min(height, room.H/2), 5).Centred(float64(columns)*(widest+buttonGap), height)
	cards := make([]Rect, count)
	for i := range cards {
		cards[i] = area.Cell(i, columns, rows, buttonGap)
	}
	return cards
}

// A RangeLayout places the parts of the target range.
type RangeLayout struct {
	// Room is for the field. Notes and Figures are beside it, or on a portrait page below it.
	Room, Notes, Figures Rect
}

// Range returns the layout that leaves the given heights free above and below the field.
func (p Page) Range(above, below float64) RangeLayout {
	room := p.Area().Inset(6, 0)
	room.TakeTop(HUDHeight+above, 6)
	room.TakeBottom(below, 6)
	if p.Portrait() {
		aside := room.TakeBottom(104, 6)
		return RangeLayout{room, aside.Cell(0, 2, 1, 4), aside.Cell(1, 2, 1, 4)}
	}
	notes, figures := room.TakeLeft(132, 6), room.TakeRight(132, 6)
	return RangeLayout{room, notes, figures}
}
