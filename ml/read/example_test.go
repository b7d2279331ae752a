package read_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"ecotone/ml/read"
	"ecotone/ml/table"
)

func ExampleFrom() {
	const file = `Cruise 12

WaterMass;Theta_C;Salinity
AAIW;4,5;34,2
MOW;11,25;-999
`
	t, err := read.From(context.Background(), "cruise.csv", strings.NewReader(file), read.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(t.Format)
	for i, quantity := range table.Guess(t) {
		fmt.Printf("%s (%s): %s\n", t.Columns[i].Name, quantity, t.Columns[i].Text(0))
	}
	fmt.Println(strings.Join(t.Notes, "\n"))
	// Output:
	// UTF-8 text, semicolon-separated, decimal comma, header on line 3
	// WaterMass (label): AAIW
	// Theta_C (potential temperature): 4.5
	// Salinity (practical salinity): 34.2
	// Skipped 2 lines above the table, starting with "Cruise 12".
	// Column "Salinity" has a fill value, such as -999, in 1 cell, read as missing.
}
