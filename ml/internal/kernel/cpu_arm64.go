//go:build !purego

package kernel

// supported lists NEON, which every arm64 processor has. It leaves the loops of trees to their Go twins.
func supported() []*routines {
	return []*routines{{
		name: "NEON", strips: []strip[float32]{{16, product16NEON}}, doubleStrips: []strip[float64]{{8, doubleProduct8NEON}},
		distances: distancesNEON, boxDistances: boxDistancesNEON, flag: flagNEON,
		exp: expNEON, logistic: logisticNEON, add: addNEON, raise: raiseNEON, floor: floorNEON, gate: gateNEON, adam: adamNEON,
		multiply: multiplyNEON, remember: rememberNEON, cellBackward: cellBackwardNEON,
		descend: descendNEON, partner: partnerNEON,
	}}
}
