package summary

import (
	"slices"

	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/webpage"
)

// capturesPage lists each capture's clients if they are several, and no more than so many.
func (d document) capturesPage(mostClients int) (page table.Page) {
	for i, c := range d.Captures {
		page = append(page, c.introduce(i+1, d.fileLabels()[i]))
		if len(c.Clients) > 1 && len(c.Clients) <= mostClients {
			page = append(page, clientsTable(c))
		}
	}
	return append(page, d.trafficTable(), table.Paragraph(trafficLegend))
}

func (d document) modelPage() (page table.Page) {
	if d.Model != nil && len(d.Model.Checks) > 0 {
		page = table.Page{d.partsTable(), d.equation(), d.checksTable(), checksLegend()}
	}
	if d.Model != nil && d.Model.Line != nil {
		page = append(page, d.lineText())
	}
	return page
}

func (d document) forecastPage() table.Page {
	if len(d.Capacity) == 0 {
		return table.Page{table.Paragraph(d.Conclusion)}
	}
	return table.Page{table.Paragraph(d.Conclusion), d.capacityTable(), d.capacityLegend()}
}

func (d document) page() table.Page {
	return slices.Concat(d.capturesPage(4), d.modelPage(), d.forecastPage(), present.Paragraphs("Note: ", d.Notes))
}

func (d document) web() webpage.Page {
	forecast := []webpage.Block{append(d.forecastPage(), present.Paragraphs("Note: ", d.Notes)...)}
	if len(d.Capacity) > 0 {
		forecast = append(forecast, d.growthFigure())
	}
	captures := []webpage.Block{d.capturesPage(256), d.lengthsFigure()}
	if slices.ContainsFunc(d.Captures, captureDocument.hasGaps) {
		captures = append(captures, d.gapsFigure())
	}
	page := webpage.Page{Title: "A game's network traffic", Sections: []webpage.Section{
		{Heading: "Forecast", Blocks: forecast},
		{Heading: "Captures", Blocks: captures},
	}}
	if modelPage := d.modelPage(); modelPage != nil {
		blocks := []webpage.Block{modelPage}
		if len(d.Model.Checks) > 0 {
			blocks = append(blocks, d.checksFigure())
		}
		page.Sections = append(page.Sections, webpage.Section{Heading: "The model against the captures", Blocks: blocks})
	}
	return page
}
