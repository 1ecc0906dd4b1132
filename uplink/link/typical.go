package link

import "slices"

// A Name is that of a Typical link, or is Custom.
type Name string

// Custom leaves the network to its other keys.
const Custom Name = "custom"

// A Typical link is a published set of figures for a kind of connection.
type Typical struct {
	Name                      Name
	LatencyMS, JitterMS, Loss float64
}

// TypicalLinks returns the links that network.link can name. docs/links.md gives their source.
func TypicalLinks() []Typical {
	return []Typical{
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
func (Name) Choices() []string {
	names := []string{string(Custom)}
	for _, link := range TypicalLinks() {
		names = append(names, string(link.Name))
	}
	return names
}

func (n Name) find() (Typical, bool) {
	if n == Custom || n == "" {
		return Typical{}, false
	}
	links := TypicalLinks()
	if i := slices.IndexFunc(links, func(link Typical) bool { return link.Name == n }); i >= 0 {
		return links[i], true
	}
	return Typical{}, false
}

// Typical reports whether the name is that of a typical link.
func (n Name) Typical() bool {
	_, typical := n.find()
	return typical
}
