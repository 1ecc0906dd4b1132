package scene

// A Page is the window, in the units that screens are laid out in. On any
// phone, tablet or desktop, a unit is at least a CSS pixel.
type Page struct{ W, H float64 }

// The least sizes that a person can use, in the page's units.
const (
	SmallestText   = 12
	smallestButton = 44
)

const (
	margin    = 12 // around the page
	buttonGap = 4
)

func usualPage() Page { return Page{960, 540} }

// PageFor returns the page of a window whose size is in CSS pixels. A large window
// magnifies a page of the usual size, and only a tiny one shrinks the smallest page.
func PageFor(width, height float64) Page {
	usual, smallest := usualPage(), Page{640, 320}
	if width < height {
		usual, smallest = Page{400, 720}, Page{340, 560}
	}
	scale := min(width/usual.W, height/usual.H)
	if scale < 1 {
		scale = min(1, width/smallest.W, height/smallest.H)
	}
	return Page{width / scale, height / scale}
}

// Area returns the whole page.
func (p Page) Area() Rect { return Rect{W: p.W, H: p.H} }

// Portrait reports whether the page is taller than it is wide.
func (p Page) Portrait() bool { return p.W < p.H }

// Short reports whether the page has little height, as on a phone in landscape.
func (p Page) Short() bool { return p.H < 460 }

// content returns the page within its margins.
func (p Page) content() Rect { return p.Area().Inset(margin, 8) }

// takeHelp cuts off the room for the text that explains a button.
func (p Page) takeHelp(from *Rect) Rect {
	if p.Portrait() {
		return from.TakeBottom(36, 4)
	}
	return from.TakeBottom(18, 4)
}

// heightOfRows returns the height of a number of rows of buttons.
func heightOfRows(rows int) float64 { return float64(rows)*(smallestButton+buttonGap) - buttonGap }

// inRows places buttons in a grid, row by row.
func inRows(area Rect, columns int, buttons []Button) []Button {
	for i := range buttons {
		buttons[i].Area = area.Cell(i, columns, cellsFor(len(buttons), columns), buttonGap)
	}
	return buttons
}

// inColumns places buttons in a grid down the columns, as the focus moves.
func inColumns(area Rect, columns int, buttons []Button) []Button {
	rows := cellsFor(len(buttons), columns)
	for i := range buttons {
		buttons[i].Area = area.Cell(i%rows*columns+i/rows, columns, rows, buttonGap)
	}
	return buttons
}

// cellsFor returns the rows needed for a number of things in a number of columns. It also gives columns from rows.
func cellsFor(things, columns int) int { return (things + columns - 1) / columns }

// A FormLayout places the parts of a screen that has only a heading and buttons.
type FormLayout struct{ Heading, Buttons, Help Rect }

// Form returns the layout of the screens for settings and keys.
func (p Page) Form() FormLayout {
	room := p.content()
	heading, help := room.TakeTop(min(64, p.H/10), 4), p.takeHelp(&room)
	return FormLayout{heading, room, help}
}

// arrange places a form's buttons in as few columns as hold them.
func (l FormLayout) arrange(buttons []Button) []Button {
	const widest = 440
	columns := cellsFor(len(buttons), int((l.Buttons.H+buttonGap)/(smallestButton+buttonGap)))
	return inColumns(l.Buttons.Centred(widest*float64(columns), heightOfRows(cellsFor(len(buttons), columns))), columns, buttons)
}
