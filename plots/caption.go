package plots

import (
	"slices"
	"strings"
)

// FullCaption returns what a bare drawing of the figure leaves out, for the caption beneath it in a paper: its title,
// what each panel shows, its notes, the details of its legend, and its credit.
func (f *Figure) FullCaption() string {
	var details []string
	for _, key := range f.Legend {
		if key.Detail != "" {
			details = append(details, key.Name+": "+key.Detail)
		}
	}
	if f.parts != nil {
		return sentences(f.Title, f.notes(), strings.Join(details, "; "), f.Credit)
	}
	return sentences(f.Title, f.subjects(f.Shown(), f.Title), f.Caption, strings.Join(details, "; "), f.Credit)
}

// part is one of the figures on a sheet.
type part struct {
	title, caption string
	panels         []int // the sheet's
}

// letters names the part's panels, as in "(a)" or "(b–d)".
func (p part) letters() string {
	first, last := Letter(p.panels[0]), Letter(p.panels[len(p.panels)-1])
	if first == last {
		return "(" + first + ")"
	}
	return "(" + first + "–" + last + ")"
}

// notes returns the working notes. Those of a sheet go through its figures.
func (f *Figure) notes() string {
	if f.parts == nil {
		return f.Caption
	}
	var notes []string
	for _, p := range f.parts {
		notes = append(notes, p.letters()+" "+sentences(p.title, f.subjects(p.panels, p.title), p.caption))
	}
	return strings.Join(notes, " ")
}

// mostDescribed is how many panels a caption goes through by their axes, if they have no titles.
const mostDescribed = 4

// subjects says what some panels show, by their titles or else by their axes, beyond what a title over them says.
func (f *Figure) subjects(panels []int, title string) string {
	labelled, shown := f.labelled(), f.Shown()
	var subjects []string
	for _, i := range panels {
		p := labelled[i]
		subject := p.Title
		if subject == "" && title == "" && len(panels) <= mostDescribed {
			subject = p.describeAxes()
		}
		if subject == "" || subject == title {
			continue
		}
		if len(panels) > 1 && f.Letters != Never && f.parts == nil {
			subject = "(" + Letter(slices.Index(shown, i)) + ") " + subject
		}
		subjects = append(subjects, subject)
	}
	return strings.Join(subjects, "; ")
}

func (p *Panel) describeAxes() string {
	switch {
	case p.isMap():
		return "Map"
	case p.X.Label == "" || p.Y.Label == "":
		return ""
	}
	return p.Y.Label + " against " + p.X.Label
}

// sentences joins those of some texts that are not empty, and ends each with a full stop if it has none.
func sentences(texts ...string) string {
	var all []string
	for _, text := range texts {
		text = strings.TrimSpace(text)
		if text == "" {
			continue
		}
		if !strings.ContainsAny(text[len(text)-1:], ".?!") {
			text += "."
		}
		all = append(all, text)
	}
	return strings.Join(all, " ")
}
