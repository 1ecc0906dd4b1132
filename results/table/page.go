// Package table lays out paragraphs and tables for a terminal, as Markdown or as HTML,
// and keeps users' text from turning into markup or formulas.
package table

import (
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
)

// Width is the most columns that a line of terminal output takes.
const Width = 100

// A Page is a sequence of blocks, shown with a blank line between them.
type Page []Block

// A Block is a Paragraph, a Table or a Drawing.
type Block interface {
	text() (string, error)
	markdown() (string, error)
	html() string
}

// Text lays the page out for a terminal.
func (p Page) Text() (string, error) { return p.join(Block.text) }

// Markdown lays the page out as GitHub-flavoured Markdown.
func (p Page) Markdown() (string, error) { return p.join(Block.markdown) }

func (p Page) join(render func(Block) (string, error)) (string, error) {
	blocks := make([]string, len(p))
	for i, block := range p {
		rendered, err := render(block)
		if err != nil {
			return "", err
		}
		blocks[i] = strings.TrimRight(rendered, "\n") + "\n"
	}
	return strings.Join(blocks, "\n"), nil
}

// A Paragraph is plain text, wrapped to fit.
type Paragraph string

func (p Paragraph) text() (string, error) {
	// An estimate is one word, so that no line ends inside it.
	const joined = "\x00±\x00"
	words := lists.Each(strings.Fields(strings.ReplaceAll(string(p), " ± ", joined)), strings.NewReplacer(joined, " ± ").Replace)
	return strings.Join(prose.Lines(words, func(line string) bool { return width(line) <= Width }), "\n"), nil
}

func (p Paragraph) markdown() (string, error) { return escapeMarkdown(string(p)), nil }

// width is the number of terminal columns, whatever the locale.
func width(text string) int { return twwidth.WidthWithOptions(text, twwidth.Options{}) }
