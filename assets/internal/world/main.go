// Command world writes the table of the example "climates": invented monthly
// normals on the real coastline, labelled by the Köppen rules. Its numbers are
// rules of thumb from physical geography, and none comes from a data set.
package main

import (
	"fmt"
	"log"
	"os"

	"ecotone/assets/internal/datafile"
	"ecotone/ml/earth/climate"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: world FILE.csv.gz")
	}
	if err := datafile.Write(os.Args[1], generate()); err != nil {
		log.Fatal(err)
	}
}

// generate returns the table as CSV, from south to north.
func generate() []byte {
	out := []byte("Lat,Lon,Cls")
	for _, quantity := range "TP" {
		for month := range 12 {
			out = fmt.Appendf(out, ",%c%02d", quantity, month+1)
		}
	}
	g, w := newGeography(), newWeather(1)
	for _, s := range g.sites() {
		temperature, precipitation := w.normals(s)
		out = fmt.Appendf(out, "\n%g,%g,%s", s.Latitude, s.Longitude, climate.Koppen(temperature, precipitation, s.Latitude > 0))
		for _, v := range append(temperature[:], precipitation[:]...) {
			out = fmt.Appendf(out, ",%g", v+0)
		}
	}
	return append(out, '\n')
}
