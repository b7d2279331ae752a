package format

import "io"

const (
	// BlockBytes is the size of a file's first block, and the least of the others.
	BlockBytes = 128 << 10
	// SampleRows is how many rows decide how each column is parsed.
	SampleRows = 2000
)

// Blocks cuts a file into blocks.
type Blocks interface {
	// Next returns a block of about size bytes. It may reuse the memory of spare, an earlier block's rows or nil.
	Next(size int, spare Rows) (Block, error)
}

// Block is a run of whole rows. It holds all that they need, so blocks can be parsed side by side.
type Block struct {
	Rows
	MostRows int  // it has no more than these
	Bytes    int  // about how large it is
	Last     bool // nothing follows it
}

// Rows are the rows of a block.
type Rows interface {
	// Each visits the rows, which are as wide as the table, until there is an error. A row is valid
	// only during its visit, and may be changed. Each returns the lines among them that are not data.
	Each(visit func(*Row) error) ([]Skipped, error)
}

// Skipped is a line among or below the data that is not data.
type Skipped struct {
	Line int
	Text string
}

// FirstRows returns a block's rows up to SampleRows, or up to a faulty one.
func FirstRows(b Block) []Row {
	var rows []Row
	_, _ = b.Each(func(r *Row) error { // a fault is reported when the block is parsed
		rows = append(rows, r.Clone())
		if len(rows) == SampleRows {
			return io.EOF
		}
		return nil
	})
	return rows
}

// TrimCell drops the spaces around a cell.
func TrimCell(cell []byte) []byte {
	for len(cell) > 0 && cell[0] <= ' ' {
		cell = cell[1:]
	}
	for len(cell) > 0 && cell[len(cell)-1] <= ' ' {
		cell = cell[:len(cell)-1]
	}
	return cell
}
