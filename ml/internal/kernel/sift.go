package kernel

// Fork is one question of a decision tree. It is stored as a list of its fields, which the vector code reads in order.
type Fork struct {
	_         struct{} `cbor:",toarray"`
	Threshold float64
	Feature   int32
	// Next is where rows at or below the threshold go, and then the others: the
	// index of a later fork, or the bitwise complement of an answer's number.
	Next [2]int32
}

// SiftRows is how many rows [Sift] takes at once.
const SiftRows = 32

// CanSift reports whether this processor has [Sift]. That has no Go twin, since without vectors a walk is quicker.
func CanSift() bool { return vector.sift != nil }

// Sift asks every fork of a tree about all of some rows, which are given by feature, and sets the last Next of each.
// It trusts that the forks' features index columns.
func Sift(ends *[SiftRows]int64, columns [][SiftRows]float64, tree []Fork) {
	vector.sift(&ends[0], &columns[0][0], &tree[0].Threshold, len(tree))
}
