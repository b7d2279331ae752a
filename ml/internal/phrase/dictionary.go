package phrase

// Dictionary numbers distinct words in order of first appearance.
type Dictionary struct {
	Words []string
	Index map[string]int32
}

// Code returns the number of a word, which it adds if it is new.
func (d *Dictionary) Code(word string) int32 {
	code, ok := d.Index[word]
	if !ok {
		if d.Index == nil {
			d.Index = map[string]int32{}
		}
		code = int32(len(d.Words))
		d.Index[word] = code
		d.Words = append(d.Words, word)
	}
	return code
}
