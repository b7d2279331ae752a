package evaluate

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
)

// Groups says which rows belong together.
type Groups struct {
	Of    []int32 // each row's group, numbered in order of first appearance
	Count int
}

// GroupsOf makes a group of each distinct key.
func GroupsOf[K comparable](keys []K) Groups {
	numbers := map[K]int32{}
	of := make([]int32, len(keys))
	for row, key := range keys {
		if row > 0 && key == keys[row-1] { // as is usual, and saves looking it up
			of[row] = of[row-1]
			continue
		}
		number, known := numbers[key]
		if !known {
			number = int32(len(numbers))
			numbers[key] = number
		}
		of[row] = number
	}
	return Groups{Of: of, Count: len(numbers)}
}

// Singly makes a group of each row.
func Singly(rows int) Groups {
	of := make([]int32, rows)
	for row := range of {
		of[row] = int32(row)
	}
	return Groups{Of: of, Count: rows}
}

// Sizes returns the number of rows in each group.
func (g Groups) Sizes() []int {
	sizes := make([]int, g.Count)
	for _, group := range g.Of {
		sizes[group]++
	}
	return sizes
}

// members lists each group's rows.
func (g Groups) members() [][]int {
	members := make([][]int, g.Count)
	room := make([]int, len(g.Of))
	for group, size := range g.Sizes() {
		members[group] = room[:0:size]
		room = room[size:]
	}
	for row, group := range g.Of {
		members[group] = append(members[group], row)
	}
	return members
}

// Stratified keeps the rows of each group in one fold, and spreads each class over the folds as evenly as that allows.
// Larger groups are placed first, each in the fold that has least of its classes so far.
func Stratified(groups Groups, classes []int32, count int, seed uint64) (Folds, error) {
	if err := checkCount(count); err != nil {
		return Folds{}, err
	}
	if groups.Count < count {
		return Folds{}, fmt.Errorf("%d folds need %d groups, but there are %d", count, count, groups.Count)
	}
	members := groups.members()
	order := rand.New(rand.NewPCG(seed, 0)).Perm(groups.Count)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(members[b]), len(members[a])) })

	class := GroupsOf(classes)
	totals := class.Sizes()
	shares := make([][]float64, count) // of each class's rows, in each fold
	for fold := range shares {
		shares[fold] = make([]float64, class.Count)
	}
	sizes := make([]int, count)
	folds := Folds{Of: make([]int32, len(classes)), Count: count}
	for _, group := range order {
		best, least := 0, 0.0
		for fold := range count {
			crowding := 0.0
			for _, row := range members[group] {
				crowding += shares[fold][class.Of[row]]
			}
			if fold == 0 || crowding < least || crowding == least && sizes[fold] < sizes[best] {
				best, least = fold, crowding
			}
		}
		for _, row := range members[group] {
			folds.Of[row] = int32(best)
			shares[best][class.Of[row]] += 1 / float64(totals[class.Of[row]])
		}
		sizes[best] += len(members[group])
	}
	return folds, nil
}
