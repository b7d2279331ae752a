// Package read opens tables as people save them.
//
// A file gives the same table however it was saved or, where it is ambiguous,
// a message that names the cause. Whatever the reader skips or changes is in
// [table.Table.Notes].
package read

// Limits beyond which a file is refused. A [Stream] holds few rows at a time,
// so MaxRows and MaxCells do not apply to it.
const (
	MaxRows          = 30_000_000
	MaxColumns       = 20_000
	MaxCells         = 250_000_000
	MaxLineBytes     = 4 << 20 // one row, with any line breaks inside its quotes
	MaxUnpackedBytes = 8 << 30 // the content of a compressed file
	MaxPackRatio     = 250     // unpacked size over packed size, once past 32 MB
	MaxFiles         = 10_000  // in a folder or a zip archive

	maxHeldBytes = 512 << 20 // a zip or NetCDF file that is itself packed or piped
)
