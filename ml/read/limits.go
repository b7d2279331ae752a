package read

// Limits beyond which a file is refused. A [Stream] holds few rows at a time,
// so MaxRows and MaxCells do not apply to it.
const (
	MaxRows          = 30_000_000
	MaxCells         = 250_000_000
	MaxUnpackedBytes = 8 << 30 // the content of a compressed file
)
