package main

import (
	"strings"
	"testing"

	"ecotone/assets"
)

func TestNoticesAreCurrent(t *testing.T) {
	text, err := notices("../../..")
	if err != nil {
		t.Fatal(err)
	}
	if text != assets.Notices {
		t.Error("the linked modules or the credits have changed; run make notices")
	}
	for _, want := range []string{"The Ecotone authors", "Bitstream", "Reserved Font Name Liberation", "Michael Bostock", "Levitus", "Camilla", "The FreeType Project LICENSE"} {
		if !strings.Contains(text, want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if strings.Contains(text, "pgregory.net/rapid") {
		t.Error("the notices name a module that only tests use")
	}
}
