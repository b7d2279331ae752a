// Package evaluate scores pipelines on rows that no part of them has seen.
package evaluate

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
)

// Folds divides rows into parts that are held out in turn.
type Folds struct {
	Of    []int32 // each row's fold
	Count int
	// Forward says that the folds follow one another in time, and that each is predicted from the rows before it alone.
	Forward bool
}

// Validate reports whether the folds divide the given number of rows.
func (f Folds) Validate(rows int) error {
	if err := checkCount(f.Count); err != nil {
		return err
	}
	unknown := func(fold int32) bool { return int(fold) >= f.Count || fold < 0 && (!f.Forward || fold != TrainingOnly) }
	if len(f.Of) != rows || slices.ContainsFunc(f.Of, unknown) || f.Forward && len(Scored(f, f.Of)) == 0 {
		return errors.New("the folds do not match the rows")
	}
	return nil
}

func checkCount(count int) error {
	if count < 2 || count > MaxFolds {
		return fmt.Errorf("there must be from 2 to %d folds, not %d", MaxFolds, count)
	}
	return nil
}

// Split returns the rows to learn from for a fold, and those in it.
func (f Folds) Split(fold int) (train, held []int) {
	train, held = make([]int, 0, len(f.Of)), make([]int, 0, len(f.Of)/max(f.Count, 1))
	for row, of := range f.Of {
		if int(of) == fold {
			held = append(held, row)
		} else if !f.Forward || int(of) < fold {
			train = append(train, row)
		}
	}
	return train, held
}

// Shuffled deals the rows into count folds at random, each class evenly.
func Shuffled(classes []int32, count int, seed uint64) (Folds, error) {
	if err := checkCount(count); err != nil {
		return Folds{}, err
	}
	if len(classes) < count {
		return Folds{}, fmt.Errorf("%d folds need %d rows, but there are %d", count, count, len(classes))
	}
	members := groupRows(classes)
	random := rand.New(rand.NewPCG(seed, 0))
	folds := Folds{Of: make([]int32, len(classes)), Count: count}
	dealt := 0
	for _, rows := range members {
		for _, i := range random.Perm(len(rows)) {
			folds.Of[rows[i]] = int32(dealt % count)
			dealt++
		}
	}
	return folds, nil
}

// Grouped keeps the rows of each group in one fold. Groups are taken in random
// order, and each joins the fold that has the fewest rows so far.
func Grouped[G comparable](groups []G, count int, seed uint64) (Folds, error) {
	if err := checkCount(count); err != nil {
		return Folds{}, err
	}
	members := groupRows(groups)
	if len(members) < count {
		return Folds{}, fmt.Errorf("%d folds need %d groups, but there are %d", count, count, len(members))
	}
	folds := Folds{Of: make([]int32, len(groups)), Count: count}
	sizes := make([]int, count)
	for _, g := range rand.New(rand.NewPCG(seed, 0)).Perm(len(members)) {
		fold := slices.Index(sizes, slices.Min(sizes))
		sizes[fold] += len(members[g])
		for _, row := range members[g] {
			folds.Of[row] = int32(fold)
		}
	}
	return folds, nil
}

// Given makes a fold of each distinct value, in ascending order.
func Given(values []int32) (Folds, error) {
	seen := map[int32]bool{}
	for _, v := range values {
		seen[v] = true
	}
	distinct := slices.Sorted(maps.Keys(seen))
	if err := checkCount(len(distinct)); err != nil {
		return Folds{}, err
	}
	folds := Folds{Of: make([]int32, len(values)), Count: len(distinct)}
	for row, v := range values {
		fold, _ := slices.BinarySearch(distinct, v)
		folds.Of[row] = int32(fold)
	}
	return folds, nil
}

// MaxFolds is the most folds that a validation may have.
const MaxFolds = 1000

// groupRows lists each group's rows, with the groups in order of first appearance.
func groupRows[G comparable](groups []G) [][]int {
	var members [][]int
	index := map[G]int{}
	for row, g := range groups {
		i, ok := index[g]
		if !ok {
			i, index[g] = len(members), len(members)
			members = append(members, nil)
		}
		members[i] = append(members[i], row)
	}
	return members
}
