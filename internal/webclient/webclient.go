// Package webclient is what the browser client and the servers of its page agree on.
package webclient

// A Mode tells the client what its page is for. It is the page's data-mode.
type Mode string

// The modes.
const (
	// Alone is the static site's.
	Alone   Mode = "alone"
	Lobby   Mode = "lobby"
	InStudy Mode = "study"
)

// In a study, the client posts to these, beside its page and with its page's query, before and after its game.
const (
	BeginPath = "begin"
	EndPath   = "end"
)

// A Trial is the answer from BeginPath.
type Trial struct {
	Caption  string `json:"caption"`
	Practice bool   `json:"practice"`
	// Menu is the text of a menu of one game.
	Menu string `json:"menu"`
}

// The fields of the form that goes to EndPath, after a game that was played to its end.
const (
	FPSField          = "fps"
	LongestFrameField = "longest_frame_ms"
)
