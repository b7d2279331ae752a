package assets

import (
	"embed"
	"path"
)

//go:embed pictures
var pictures embed.FS

// Picture returns a PNG of one of the example's figures, which "make pictures" draws, or nil if there is none.
func (e Example) Picture() []byte {
	picture, _ := pictures.ReadFile(path.Join("pictures", e.Name+".png"))
	return picture
}
