package analysis

import (
	"saucerhunt/internal/lists"
	"saucerhunt/results/present"
	"saucerhunt/results/report"
	"saucerhunt/results/table"
	"saucerhunt/results/webpage"
)

// Report returns the analysis in every format. Its CSV is the means.
func (a Analysis) Report() report.Report {
	return report.Of(present.Parts{Page: a.page, Document: present.Ready[any](a), Records: a.meanRecords, Web: a.web, Notes: a.Notes})
}

func (a Analysis) meanRecords() []present.Record {
	return lists.Each(a.Means, func(m Mean) present.Record {
		record := append(present.Record{present.BoolCell("simulated", a.Simulated), present.TextCell("measure", m.Measure)}, a.plan.Cells(m.condition)...)
		return append(record, present.CountCell("n", m.N), present.NumberCell("mean", m.Mean), present.NumberCell("ci95", m.CI95), present.NumberCell("sd", m.SD))
	})
}

// kinds returns the measures of performance and, if there are any, the ratings.
func (a Analysis) kinds() [][]measure {
	if a.Trials == 0 {
		return nil
	}
	return lists.Where([][]measure{a.ofKind(false), a.ofKind(true)}, func(kind []measure) bool { return len(kind) > 0 })
}

func (a Analysis) page() table.Page {
	page := table.Page{table.Paragraph(a.Conclusion), a.heading()}
	for _, kind := range a.kinds() {
		page = append(page, a.meansTable(kind))
	}
	if a.Trials > 0 && len(a.Tests) > 0 {
		for _, kind := range a.kinds() {
			page = append(page, a.overviewTable(kind))
		}
		page = append(page, a.starsKey())
	}
	if a.Trials > 0 && len(a.Onsets) > 0 {
		page = append(append(page, a.onsetsTable()), a.onsetVerdicts()...)
	}
	if len(a.LeftOut) > 0 {
		page = append(page, a.reasonsTable())
	}
	return append(page, present.Paragraphs("Note: ", a.Notes)...)
}

func (a Analysis) web() webpage.Page {
	page := webpage.Page{Title: a.marked(a.Title)}
	section := func(heading string, blocks ...webpage.Block) {
		page.Sections = append(page.Sections, webpage.Section{Heading: heading, Blocks: blocks})
	}
	section("", append(table.Page{table.Paragraph(a.Conclusion), a.heading()}, present.Paragraphs("Note: ", a.Notes)...))
	for _, kind := range a.kinds() {
		name, heading := performanceFigure, "Performance"
		if kind[0].rating {
			name, heading = ratingsFigure, "Ratings"
		}
		section(heading, a.figure(name, heading+" by condition", kind), table.Page{a.meansTable(kind)})
	}
	if a.Trials > 0 && len(a.Onsets) > 0 {
		section("Where ratings and performance first fall", append(a.onsetVerdicts(), a.onsetsTable(), table.Paragraph(onsetMethod)))
	}
	if a.Trials > 0 && len(a.Tests) > 0 {
		overview := table.Page{a.starsKey()}
		for _, kind := range a.kinds() {
			overview = append(overview, a.overviewTable(kind))
		}
		section("Differences between conditions", overview)
		for _, m := range a.measures {
			section("Tests: "+m.label, table.Page{a.testsTable(m)})
		}
	}
	if questions := a.questionsPage(); questions != nil {
		section("Questions", questions)
	}
	if len(a.LeftOut) > 0 {
		section("Trials left out", table.Page{a.reasonsTable(), a.leftOutTable()})
	} else {
		section("Trials left out", table.Page{table.Paragraph("None.")})
	}
	section("Method", a.method())
	return page
}

func (a Analysis) questionsPage() (page table.Page) {
	if len(a.plan.Questions) > 0 {
		page = append(page, a.questionsTable())
	}
	if len(a.Questions) > 0 && a.Trials > 0 {
		page = append(page, a.talliesTable())
	}
	if len(a.freeTexts) > 0 {
		page = append(page, a.freeTextTable())
	}
	return page
}
