package game

import "slices"

// A LinkName names a TypicalLink, or is CustomLink.
type LinkName string

// CustomLink leaves the network to its other keys.
const CustomLink LinkName = "custom"

// A TypicalLink is a published set of figures for a kind of connection.
type TypicalLink struct {
	Name                      LinkName
	LatencyMS, JitterMS, Loss float64
}

// TypicalLinks returns the links that network.link can name. docs/links.md gives their source.
func TypicalLinks() []TypicalLink {
	return []TypicalLink{
		{"fibre", 20, 1, 0},
		{"cable", 50, 4, 0},
		{"dsl", 60, 8, 0},
		{"congested", 100, 41, 0.01},
		{"satellite", 200, 8, 0},
		{"4g", 200, 16, 0.04},
		{"3g", 720, 24, 0.07},
	}
}

// Choices lists the valid names.
func (LinkName) Choices() []string {
	names := []string{string(CustomLink)}
	for _, link := range TypicalLinks() {
		names = append(names, string(link.Name))
	}
	return names
}

func (n LinkName) find() (TypicalLink, bool) {
	links := TypicalLinks()
	if i := slices.IndexFunc(links, func(link TypicalLink) bool { return link.Name == n }); i >= 0 {
		return links[i], true
	}
	return TypicalLink{}, false
}

// Typical reports whether the name is that of a TypicalLink.
func (n LinkName) Typical() bool {
	_, typical := n.find()
	return typical
}
