package main

import (
	"compress/gzip"
	"io"
	"strings"
	"testing"

	"ecotone/assets"
	"ecotone/ml/mltest"
)

func TestTheEmbeddedWorldIsGeneratedAndPlausible(t *testing.T) {
	file := mltest.Must(assets.OpenData("generated-world.csv.gz"))
	defer file.Close()
	text := string(mltest.Must(io.ReadAll(mltest.Must(gzip.NewReader(file)))))
	mltest.Holds(t, text,
		"\n23.5,10.5,BWh", "\n-25.5,130.5,BWh", "\n41.5,85.5,BWk", // Sahara, Australia, Taklamakan
		"\n-2.5,-65.5,Af", "\n0.5,20.5,Af", "\n0.5,113.5,Af", // Amazon, Congo, Borneo
		"\n74.5,100.5,ET", "\n33.5,88.5,ET", "\n72.5,-40.5,EF", "\n51.5,-0.5,Cfb") // Taymyr, Tibet, Greenland, London
	stored, fresh := strings.Fields(text), strings.Fields(string(generate()))
	classes, changed := map[string]bool{}, max(len(stored), len(fresh))
	for i, line := range stored {
		classes[strings.Split(line, ",")[2]] = true
		if i < len(fresh) && line == fresh[i] {
			changed--
		}
	}
	if delete(classes, "Cls"); len(classes) < 25 {
		t.Errorf("there are only %d classes", len(classes))
	}
	if changed > len(stored)/20 { // processors round differently
		t.Errorf("%d rows are not what the generator gives: run go generate ./assets", changed)
	}
}
