package read

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/table"
)

// planRows is how many rows decide how each column is parsed.
const planRows = 2000

var errTooWide = fmt.Errorf("the file has more than the limit of %d columns", MaxColumns)

// file is an open table whose layout is known. Read and Stream both start from
// one, and so agree on every cell.
type file struct {
	splitter
	name       string
	headerLine int
	style      notation.Style
	columns    []plan
	head       block // the first rows of data
	notes      []string

	content     *content // empty for delimited text
	numbered    bool     // each row starts with its line in the original file
	flags       []flagRule
	keepFlagged bool
}

// openPath opens a file or a folder and returns its size, which is 0 for a pipe.
func openPath(path string) (*os.File, int64, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	info, err := f.Stat()
	if err != nil {
		return nil, 0, errors.Join(err, f.Close())
	}
	return f, info.Size(), nil
}

func isFolder(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.IsDir()
}

// fileError is an error that starts with the name of its file.
type fileError struct {
	name string
	err  error
}

func (e *fileError) Error() string { return e.name + ": " + e.err.Error() }
func (e *fileError) Unwrap() error { return e.err }

// inFile starts an error with the name of its file, unless it already does.
func inFile(name string, err error) error {
	if _, named := errors.AsType[*fileError](err); named {
		return err
	}
	return &fileError{name, err}
}

// openFile finds the layout of a file. The caller must close the result.
func openFile(ctx context.Context, name string, r io.Reader, size int64, o Options) (*file, error) {
	if dir, ok := r.(*os.File); ok && isFolder(dir) {
		in := &input{ctx: ctx, name: name, options: o, src: &source{file: &counter{}}}
		c, err := openFolder(in, dir)
		if err != nil {
			return nil, err
		}
		return openContent(in, c)
	}
	in, err := openInput(ctx, name, r, size, o)
	if err != nil {
		return nil, err
	}
	c, err := in.content()
	if err != nil {
		return nil, err
	}
	return openContent(in, c)
}

// content opens the file in the first format that claims it.
func (in *input) content() (*content, error) {
	for _, format := range formats() {
		if format.matches(in) {
			c, err := format.open(in)
			if errors.Is(err, io.EOF) {
				err = errors.New("the file ends within its header")
			}
			return c, err
		}
	}
	return &content{text: in.src}, nil
}

func openContent(in *input, c *content) (*file, error) {
	f := &file{name: in.name, content: c, keepFlagged: in.options.KeepFlagged, splitter: splitter{src: in.src, line: 1}}
	set, err := in.options.settings()
	switch {
	case err != nil:
	case c.text != nil:
		err = f.openText(set)
	default:
		err = f.openRows(set)
	}
	if err == nil {
		err = f.planUnits(in.options.Units)
	}
	if err != nil {
		return nil, errors.Join(err, f.close())
	}
	return f, nil
}

func (f *file) close() error {
	if f.content.close == nil {
		return nil
	}
	return f.content.close()
}

// openText finds the header of delimited text, and plans its columns.
func (f *file) openText(set settings) error {
	f.text, f.separator = f.content.text, cmp.Or(f.content.separator, set.separator)
	h, err := f.readHeading(set.headerLine)
	if err != nil {
		return err
	}
	if f.head, err = f.next(nil, blockBytes); err != nil {
		return err
	}
	rows := f.firstRows()
	if f.style = (notation.Style{Decimal: set.decimal, Certain: true}); set.decimal == 0 {
		var doubtful bool
		if f.style, doubtful = detectStyle(rows, f.separator); doubtful {
			f.notes = append(f.notes, fmt.Sprintf("Numbers such as 1%c234 are read as decimals; if they are thousands, set decimal.", f.style.Decimal))
		}
	}
	names, notes := h.columnNames(rows)
	if len(names) > MaxColumns {
		return errTooWide
	}
	f.notes = append(f.notes, notes...)
	f.columns = make([]plan, len(names))
	for i, name := range names {
		p := &f.columns[i]
		*p = plan{field: field{name: name}, style: f.style, order: set.order}
		if h.units != nil && i < len(h.units.cells) {
			p.unit = strings.Trim(notation.CleanText(string(h.units.cells[i])), "[]()")
		}
		p.learn(rows, i)
	}
	f.findTextFlags(rows)
	f.findNOAA(rows)
	f.findMeteoSwiss(rows)
	return nil
}

// readHeading settles the separator, and leaves the splitter at the first row of data.
func (f *file) readHeading(headerLine int) (heading, error) {
	named := f.separator != 0
	for size := blockBytes; ; size *= 2 {
		top, err := f.readTop(size)
		if err != nil {
			return heading{}, err
		}
		fromLine := headerLine
		if rest, ok := bytes.CutPrefix(top, []byte("sep=")); ok && bytes.IndexAny(rest, separatorMarks) == 0 {
			if fromLine = max(fromLine, 2); !named {
				f.separator = rest[0] // a line that tells Excel the separator
			}
		} else if !named {
			f.separator = detectSeparator(top, fromLine)
		}
		records, scanErr := sample(top, f.separator, fromLine)
		if len(records) < 20 && !f.atEnd && size < 2*MaxLineBytes {
			continue
		}
		if len(records) < 2 && scanErr != nil {
			return heading{}, scanErr
		}
		h, err := findHeading(records, headerLine)
		switch {
		case len(f.pending)-len(top) > MaxLineBytes:
			return h, lineTooLong(1 + countLines(top))
		case err != nil:
			return h, err
		case len(h.data) == 0 && scanErr != nil:
			return h, scanErr
		case len(h.data) == 0:
			return h, errNoRows
		}
		f.passHeading(h, top)
		return h, nil
	}
}

// readTop returns the whole lines among the first size bytes of the text.
func (f *file) readTop(size int) (top []byte, err error) {
	if f.pending, err = f.fill(f.pending, size); err != nil {
		return nil, err
	}
	f.pending = bytes.TrimPrefix(f.pending, []byte(byteOrderMark))
	switch {
	case len(f.pending) == 0:
		return nil, errors.New("the file is empty")
	case isBinary(f.pending):
		return nil, errors.New(`this is a binary file, not a text table; if it is UTF-16 text, set encoding = "utf-16le"`)
	case f.atEnd:
		return f.pending, nil
	}
	return f.pending[:lastLineStart(f.pending)], nil
}

// passHeading drops the heading from the pending text, and notes what it held.
func (f *file) passHeading(h heading, top []byte) {
	first, end := h.data[0], h.data[0].start
	if f.headerLine = NoHeader; h.names != nil {
		first, end, f.headerLine = *h.names, h.names.end, h.names.line
	}
	if title := bytes.TrimSpace(top[:first.start]); len(title) > 0 {
		f.scanner.reset(title, 1, f.separator)
		f.notes = append(f.notes, fmt.Sprintf("Skipped %s above the table, starting with %q.",
			phrase.Count(first.line-1, "line"), phrase.Excerpt(string(f.scanner.skipLine()))))
	}
	if h.units != nil {
		end = h.units.end
		f.notes = append(f.notes, fmt.Sprintf("Line %d holds units, not data.", h.units.line))
	}
	f.pending, f.line = f.pending[end:], 1+countLines(f.pending[:end])
}

// firstRows returns up to planRows rows of the head, unchecked.
func (f *file) firstRows() [][][]byte {
	var rows [][][]byte
	s := &f.scanner
	s.reset(f.head.text, f.head.line, f.separator)
	for len(rows) < planRows && s.pos < len(s.text) {
		if atComment(s.text[s.pos:]) {
			s.skipLine()
			continue
		}
		if !s.scan() {
			break
		}
		if f.numbered {
			s.cells = s.cells[1:]
		}
		if filledWidth(s.cells) > 0 {
			rows, s.unescaped = append(rows, slices.Clone(s.cells)), nil
		}
	}
	return rows
}

func (f *file) format() table.Format {
	if f.numbered {
		return table.Format{Name: f.content.format, Container: f.src.container, Encoding: f.src.encoding}
	}
	return table.Format{
		Name:       f.content.format,
		Container:  f.src.container,
		Encoding:   f.src.encoding,
		Separator:  Separators()[strings.IndexByte(separatorMarks, f.separator)],
		Decimal:    Decimals()[strings.IndexByte(decimalMarks, f.style.Decimal)],
		HeaderLine: f.headerLine,
		Sheets:     f.content.sheets,
	}
}
