package kernel

import "math"

// The two passes of sequential minimal optimisation. Their slices are equally
// long, a positive multiple of [Lanes]. A bar is 0 for an element that may be
// chosen, and +Inf for one that may not.

// LeastCurvature stands in for a curvature that is smaller, as between two equal rows.
const LeastCurvature = 1e-12

// Descend subtracts step·(first − second) from the gradient, and returns where
// the gradient is then greatest, or −1 if every element is barred.
func Descend(gradient, bar, first, second []float32, step float32) int {
	n := len(gradient)
	bar, first, second = bar[:n], first[:n], second[:n]
	if whole(n, vector.descend != nil) > 0 {
		best := vector.descend(&gradient[0], &bar[0], &first[0], &second[0], n, step)
		return winner(&best, -math.MaxFloat32)
	}
	at, best := -1, float32(-math.MaxFloat32)
	for i := range gradient {
		gradient[i] -= mul(first[i]-second[i], step)
		if score := gradient[i] - bar[i]; score > best {
			at, best = i, score
		}
	}
	return at
}

// Partner returns where (top − gradient)² / (own + diagonal − 2·row) is
// greatest, among the elements whose gradient is below top, or −1 if there are none.
func Partner(gradient, bar, row, diagonal []float32, top, own float32) int {
	n := len(gradient)
	bar, row, diagonal = bar[:n], row[:n], diagonal[:n]
	if whole(n, vector.partner != nil) > 0 {
		best := vector.partner(&gradient[0], &bar[0], &row[0], &diagonal[0], n, top, own)
		return winner(&best, 0)
	}
	at, best := -1, float32(0)
	for i, g := range gradient {
		if gap := top - g - bar[i]; gap > 0 {
			if score := square(gap) / max((own-row[i])+(diagonal[i]-row[i]), LeastCurvature); score > best {
				at, best = i, score
			}
		}
	}
	return at
}

// leaders holds each lane's greatest score, and then the first block in which each lane had it.
type leaders = [2 * Lanes]float32

// winner returns the first place of the greatest score, or −1 unless that is above floor.
func winner(l *leaders, floor float32) int {
	best := int64(Rank(floor))<<32 | math.MaxUint32
	for lane, score := range l[:Lanes] {
		place := uint32(int32(l[Lanes+lane]))*Lanes + uint32(lane)
		best = max(best, int64(Rank(score))<<32|int64(^(place+1)))
	}
	return int(^uint32(best)) - 1
}
