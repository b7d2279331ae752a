package delimited

import (
	"math/bits"
	"slices"

	"ecotone/ml/internal/kernel"
)

// stretchWords is how much text is looked ahead at, in words of kernel.Flags bytes.
const stretchWords = 64

// runs reads the cells that need no care, as most do: those with no space or quote.
// It finds all the cells of a stretch of text at once, with the values of the plain numbers among them.
type runs struct {
	start  int       // of the stretch, in the text
	breaks []int32   // in the stretch; the first is −1
	values []float64 // of the cell after each break but the last
	next   int       // the first break that has not been passed
}

// reset readies it for another text.
func (r runs) reset() runs { return runs{breaks: r.breaks[:0], values: r.values[:0]} }

// lookAhead finds the cells of the stretch that starts at a place in the text.
func (r *runs) lookAhead(text []byte, start int, separator byte) {
	var room [stretchWords]uint64
	text = text[start:]
	words := room[:min(len(room), max(len(text)-kernel.DecimalReach, 0)/kernel.Flags)]
	kernel.Breaks(words, text, separator)
	breaks := r.breaks[:0]
	breaks = append(breaks, -1)
	for w, word := range words {
		for ; word != 0; word &= word - 1 {
			breaks = append(breaks, int32(w*kernel.Flags+bits.TrailingZeros64(word)))
		}
	}
	*r = runs{start: start, breaks: breaks, values: slices.Grow(r.values[:0], len(breaks))[:len(breaks)-1]}
	if len(r.values) > 0 {
		kernel.Decimals(r.values, text, breaks)
	}
}

// read reads into cells and values from a place in the text. It stops at a cell that
// needs care, at the end of the line or the stretch, and when cells is full. It returns how many it read,
// and the place of the byte that ended the last.
func (r *runs) read(text []byte, at int, separator byte, cells [][]byte, values []float64) (count, end int) {
	for r.next < len(r.breaks) && r.start+int(r.breaks[r.next]) < at-1 {
		r.next++
	}
	if r.next >= len(r.values) || r.start+int(r.breaks[r.next]) != at-1 {
		r.lookAhead(text, at, separator)
	}
	stretch, ends := text[r.start:], r.breaks[r.next+1:]
	ends = ends[:min(len(ends), len(cells))]
	from := at - r.start
	for _, to := range ends {
		ender := stretch[to]
		if ender != separator && ender != '\n' && ender != '\r' {
			break
		}
		cells[count] = stretch[from:to]
		count++
		from = int(to) + 1
		if ender != separator {
			break
		}
	}
	copy(values, r.values[r.next:][:count])
	r.next += count
	return count, r.start + from - 1
}
