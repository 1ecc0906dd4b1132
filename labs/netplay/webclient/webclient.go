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

// In a study, the client posts to these, beside its page and with its page's query.
const (
	BeginPath = "begin"
	// FramesPath is for when the clock runs out, so that no reload during the last verdicts loses the frame rate.
	FramesPath = "frames"
	EndPath    = "end"
)

// A Trial is the answer from BeginPath.
type Trial struct {
	Caption  string `json:"caption"`
	Practice bool   `json:"practice"`
	// Menu is the text of a menu of one game.
	Menu string `json:"menu"`
}

// The fields of the form that goes to FramesPath, and again to EndPath.
const (
	FPSField          = "fps"
	LongestFrameField = "longest_frame_ms"
)
