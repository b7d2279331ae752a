package leak

import (
	"cmp"
	"slices"

	"ecotone/ml/evaluate"
)

// Way is one way in which rows may come in clumps.
type Way struct {
	Name   string // of the groups, as in "stations"
	Groups evaluate.Groups
	// Usual says that such groups are held out even if the probe sees no clumps, as stations and years are.
	Usual bool
	// Fallback says that it serves only where it is clearly stricter than every other way.
	Fallback bool
}

// Trial is a way, with what the probe made of it.
type Trial struct {
	Way              // with its groups as they would be held out
	Accuracy float64 // the probe's
	Confined []int32 // the classes that lie in one group. Their rows are dealt singly, or they could not be learnt.
	Useless  bool    // such classes are most of the rows
	clumping float64
}

// Choice is the groups to hold out, and what else was tried.
type Choice struct {
	Trial          // its Name is empty if the rows may be shuffled
	Others []Trial // the other ways that mattered
	// Shuffled is the probe's accuracy with nothing held out but each row itself.
	Shuffled float64
}

// Choose returns the way that flatters least. Rows in one of the equal groups always stay together.
// Of ways that are alike, the earlier wins.
func (p *Probe) Choose(ways []Way, equal evaluate.Groups) Choice {
	choice := Choice{Shuffled: p.Accuracy(evaluate.Singly(len(p.classes)))}
	choice.Trial = Trial{Way: Way{Groups: equal}, Accuracy: p.Accuracy(equal)}
	var trials []Trial
	for _, way := range ways {
		if t, matters := p.try(way, equal); matters {
			trials = append(trials, t)
		}
	}
	for _, t := range trials {
		if !t.Useless && (choice.Name == "" || p.isStricter(t, choice.Trial)) {
			choice.Trial = t
		}
	}
	for _, t := range trials {
		if t.Name != choice.Name {
			choice.Others = append(choice.Others, t)
		}
	}
	for _, t := range choice.Others {
		if t.clumping > 0 && !t.Useless && !t.Fallback {
			choice.Trial = p.withAlso(choice.Trial, t, equal)
		}
	}
	slices.SortStableFunc(choice.Others, func(a, b Trial) int { return cmp.Compare(a.Accuracy, b.Accuracy) })
	return choice
}

// Leaks reports whether groups are plain clumps, which flatter a score when they are split.
func (p *Probe) Leaks(groups, equal evaluate.Groups) bool {
	t, matters := p.try(Way{Groups: groups}, equal)
	return matters && t.clumping > 0.25
}

// try probes a way, and reports whether it is worth holding out or mentioning.
func (p *Probe) try(way Way, equal evaluate.Groups) (t Trial, matters bool) {
	groups := way.Groups
	if groups.Count < 2 || groups.Count == len(p.classes) {
		return t, false
	}
	// Two halves are more likely a property, such as day and night.
	if !way.Usual && (groups.Count == 2 || !p.Flatters(equal, groups) || followsClasses(groups, p.classes)) {
		return t, false
	}
	t = p.trial(way, equal)
	if t.Useless {
		return t, way.Usual
	}
	t.clumping = p.clumping(groups, equal)
	if way.Usual {
		return t, true
	}
	least := 0.0
	if groups.Count == 3 { // so may three kinds of soil be, unless they hardly overlap
		least = 0.8
	}
	return t, t.clumping > least && p.Flatters(equal, t.Groups)
}

// followsClasses reports whether a row's group usually holds most of its class, as another map's classes would.
func followsClasses(groups evaluate.Groups, classes []int32) bool {
	inCell, inClass := map[[2]int32]float64{}, map[int32]float64{}
	for row, class := range classes {
		inCell[[2]int32{class, groups.Of[row]}]++
		inClass[class]++
	}
	shares := 0.0
	for row, class := range classes {
		shares += inCell[[2]int32{class, groups.Of[row]}] / inClass[class]
	}
	return shares > 0.7*float64(len(classes))
}

// trial makes a way's groups fit to be held out.
func (p *Probe) trial(way Way, equal evaluate.Groups) Trial {
	t := Trial{Way: way, Confined: confined(way.Groups, p.classes)}
	keys := slices.Clone(way.Groups.Of)
	first := make([]int32, 0, equal.Count) // the key of each set of equal rows
	released := 0
	for row, class := range p.classes {
		if _, found := slices.BinarySearch(t.Confined, class); found {
			keys[row] = int32(way.Groups.Count + row)
			released++
		}
		if int(equal.Of[row]) == len(first) {
			first = append(first, keys[row])
		}
		keys[row] = first[equal.Of[row]]
	}
	t.Groups = evaluate.GroupsOf(keys)
	t.Useless = 2*released > len(keys) || t.Groups.Count < 2
	t.Accuracy = p.Accuracy(t.Groups)
	return t
}

// confined returns the classes whose rows are all in one group, in order.
func confined(groups evaluate.Groups, classes []int32) []int32 {
	const unseen, several = -1, -2
	home := slices.Repeat([]int32{unseen}, int(slices.Max(classes))+1)
	for row, class := range classes {
		if home[class] == unseen {
			home[class] = groups.Of[row]
		} else if home[class] != groups.Of[row] {
			home[class] = several
		}
	}
	var found []int32
	for class, group := range home {
		if group >= 0 {
			found = append(found, int32(class))
		}
	}
	return found
}

// isStricter reports whether a trial should replace the best so far.
func (p *Probe) isStricter(t, best Trial) bool {
	switch {
	case t.clumping == 0:
		return false
	case best.clumping == 0:
		return true
	case t.Fallback:
		return t.Accuracy < best.Accuracy-0.05 && p.Flatters(best.Groups, t.Groups)
	}
	return t.Accuracy < best.Accuracy-0.01
}

// withAlso holds out two ways at once, if that leaves enough groups and is stricter than the first alone.
func (p *Probe) withAlso(best, other Trial, equal evaluate.Groups) Trial {
	const fewest = 5
	groups := Joined(best.Groups, other.Groups)
	if groups.Count < fewest || 2*slices.Max(groups.Sizes()) > len(p.classes) {
		return best
	}
	both := p.trial(Way{Name: best.Name + " with their " + other.Name, Groups: groups}, equal)
	if both.Useless || !p.Flatters(best.Groups, both.Groups) {
		return best
	}
	both.clumping = best.clumping
	return both
}
