package figuretest

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"
	"unicode/utf16"

	"rsc.io/pdf"

	"ecotone/ml/mltest"
)

// pdfTexts returns the strings that a PDF's page shows in an embedded font, in the order that they are drawn.
func pdfTexts(t *testing.T, path string) []string {
	t.Helper()
	file := []byte(mltest.Read(path))
	doc, err := pdf.NewReader(bytes.NewReader(file), int64(len(file)))
	mltest.OK(t, err)
	page := doc.Page(1)
	var texts []string
	var font pdf.Value
	pdf.Interpret(page.V.Key("Contents"), func(stack *pdf.Stack, operator string) {
		var first pdf.Value
		for stack.Len() > 0 {
			first = stack.Pop()
		}
		switch operator {
		case "Tf":
			font = page.Font(first.Name()).V
		case "Tj":
			outlines := font.Key("DescendantFonts").Index(0).Key("FontDescriptor").Key("FontFile2")
			if font.Key("Encoding").Name() == "Identity-H" && outlines.Kind() == pdf.Stream {
				texts = append(texts, fromUTF16(first.RawString()))
			}
		}
	})
	return texts
}

func fromUTF16(raw string) string {
	var units []uint16
	for pair := range slices.Chunk([]byte(raw), 2) {
		units = append(units, binary.BigEndian.Uint16(pair))
	}
	return string(utf16.Decode(units))
}
