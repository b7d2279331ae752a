// Package widgets holds the controls, layouts and dialogs that all parts of the window share. It knows of no study.
package widgets

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Heading returns one line of bold text.
func Heading(text string) *widget.Label {
	return &widget.Label{Text: text, TextStyle: fyne.TextStyle{Bold: true}, Truncation: fyne.TextTruncateEllipsis}
}

// Paragraph returns text that wraps.
func Paragraph(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord}
}

// Note returns small, quiet text.
func Note(text string) *widget.Label {
	l := Paragraph(text)
	l.Importance = widget.LowImportance
	l.SizeName = theme.SizeNameCaptionText
	return l
}

// Fault returns a label for ShowFault.
func Fault() *widget.Label {
	l := Note("")
	l.Importance = widget.DangerImportance
	l.Hidden = true
	return l
}

// ShowFault shows err in the label, or hides the label if err is nil.
func ShowFault(l *widget.Label, err error) {
	SetVisible(l, err != nil)
	if err != nil {
		l.SetText(Sentence(err))
	}
}

// Sentence writes an error for a person. A first word that may be a name, as of a file, keeps its case.
func Sentence(err error) string {
	text := strings.TrimSpace(err.Error())
	word, _, _ := strings.Cut(text, " ")
	mayBeName := strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
	if len(word) > 1 && !mayBeName {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	if !strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "?") {
		text += "."
	}
	return text
}

// Shorten cuts text to at most so many characters, the last of which is then an ellipsis.
func Shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// ShortenStart is Shorten for text whose end matters most, such as a path.
func ShortenStart(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return "…" + string(runes[len(runes)-most+1:])
	}
	return text
}
