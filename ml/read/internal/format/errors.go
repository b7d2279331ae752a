package format

import (
	"errors"
	"fmt"

	"ecotone/ml/internal/phrase"
)

// Limits beyond which a file is refused.
const (
	MaxColumns   = 20_000
	MaxLineBytes = 4 << 20   // one row, with any line breaks inside its quotes
	MaxHeldBytes = 512 << 20 // a file that must be held in memory to be read
	MaxPackRatio = 250       // unpacked size over packed size, once past 32 MB
	MaxFiles     = 10_000    // in a folder or a zip archive, or sheets in a workbook
)

// Errors that any format may meet.
var (
	ErrNoRows  = errors.New("the file has a header but no rows of data")
	ErrTooWide = fmt.Errorf("the file has more than the limit of %d columns", MaxColumns)

	ErrTooLargeToHold = fmt.Errorf("the file is over the limit of %d MB for its format", MaxHeldBytes>>20)
)

// LineTooLong reports a line that is over MaxLineBytes.
func LineTooLong(line int) error {
	return fmt.Errorf("line %d is longer than the limit of %d MB", line, MaxLineBytes>>20)
}

// WrongWidth reports a row that has more or fewer cells than the header.
func WrongWidth(line, cells, width int) error {
	return fmt.Errorf("line %d: the row has %s but the header has %d", line, phrase.Count(cells, "cell"), width)
}

// PlacedError is an error from [Content.Text] that says itself where in the file it is.
type PlacedError struct{ Err error }

func (e *PlacedError) Error() string { return e.Err.Error() }

func (e *PlacedError) Unwrap() error { return e.Err }
