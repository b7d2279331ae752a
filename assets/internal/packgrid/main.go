// Command packgrid turns a NetCDF grid into a built-in one. The CREDITS.md beside each says what it was made from.
package main

import (
	"context"
	"log"
	"os"

	"ecotone/assets/internal/packed"
	"ecotone/ml/grid"
	"ecotone/ml/read/netcdf"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: packgrid FILE.nc assets/grids/NAME/grid.zst")
	}
	if err := pack(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func pack(from, to string) error {
	g, err := netcdf.OpenGrid(context.Background(), from)
	if err != nil {
		return err
	}
	defer g.Close() //nolint:errcheck // nothing was written
	m, err := grid.Load(context.Background(), g)
	if err != nil {
		return err
	}
	data, err := packed.Encode(m)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o644)
}
