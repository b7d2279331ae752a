package assets

import (
	"strings"
	"testing"
)

func TestTheClimatesCreditIsOneLineOnItsSources(t *testing.T) {
	credit := Credit("koppen-1991-2020.csv.gz")
	whole := strings.HasPrefix(credit, "Contains modified Copernicus") && strings.HasSuffix(credit, "cells omitted.")
	if !whole || strings.ContainsAny(credit, "\n>") || Credit("mine.csv") != "" {
		t.Errorf("the credit is %q", credit)
	}
}
