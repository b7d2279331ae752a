package assets

import (
	"embed"
	"path"
	"sync"

	"ecotone/assets/internal/packed"
	"ecotone/ml/grid"
)

//go:embed grids
var gridFiles embed.FS

// The names of the built-in grids. Each is a folder of grids/, whose grid.zst is made by internal/packgrid.
const (
	Atlas       = "atlas"
	WarmerWorld = "climate-plus-3c"
)

var grids = map[string]func() (*grid.Memory, error){
	Atlas: unpackOnce(Atlas, "Levitus (1982) annual means, on a grid of 1°, with the sea floor of ETOPO5."),
	WarmerWorld: unpackOnce(WarmerWorld,
		"This world, 3 °C warmer than 1991–2020, is an illustration and not a published projection."),
}

func unpackOnce(name, note string) func() (*grid.Memory, error) {
	return sync.OnceValues(func() (*grid.Memory, error) {
		data, err := gridFiles.ReadFile(path.Join("grids", name, "grid.zst"))
		if err != nil {
			return nil, err
		}
		m, err := packed.Decode(data)
		if err != nil {
			return nil, err
		}
		m.Head.Name = name
		m.Head.Format = "Built-in grid"
		m.Head.Notes = []string{note}
		return m, nil
	})
}

// OpenGrid returns a built-in grid as its file had it, or else [grid.ErrNotGrid]. It is unpacked only once.
func OpenGrid(name string) (grid.Grid, error) {
	unpack := grids[name]
	if unpack == nil {
		return nil, grid.ErrNotGrid
	}
	return unpack()
}
