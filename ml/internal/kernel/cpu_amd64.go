//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// supported lists the instruction sets that this processor runs, best first.
func supported() (sets []*routines) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	if cpu.X86.HasAVX512F {
		sets = append(sets, &routines{
			name: "AVX-512", strips: []strip[float32]{{64, product64AVX512}, {32, product32AVX512}, {16, product16AVX512}},
			doubleStrips: []strip[float64]{{32, doubleProduct32AVX512}, {16, doubleProduct16AVX512}},
			transpose:    transposeAVX2, distances: distancesAVX512, boxDistances: boxDistancesAVX512, flag: flagAVX512,
			exp: expAVX512, logistic: logisticAVX512, add: addAVX512, raise: raiseAVX512, floor: floorAVX512, gate: gateAVX512, adam: adamAVX512,
			multiply: multiplyAVX512, drop: dropAVX512, remember: rememberAVX512, cellBackward: cellBackwardAVX512,
			descend: descendAVX512, partner: partnerAVX512, purest: purestAVX512, sift: siftAVX512, weigh: weighScalar,
			normalise: normaliseAVX512, slopes: slopesAVX512, subtract: subtractAVX512, fill: fillScalar, abreast: abreastAVX512, cuts: cutsAVX512,
			partition: partitionAVX512, divide: divideAVX512, gather: gatherAVX512, around: aroundAVX512,
			subtractRows: subtractRowsAVX512, divideRows: divideRowsAVX512,
			breaks: breaksAVX2, decimals: decimalsAVX2,
		})
	}
	return append(sets, &routines{
		name: "AVX2", strips: []strip[float32]{{16, product16AVX2}}, doubleStrips: []strip[float64]{{8, doubleProduct8AVX2}},
		transpose: transposeAVX2, distances: distancesAVX2, boxDistances: boxDistancesAVX2, flag: flagAVX2,
		exp: expAVX2, logistic: logisticAVX2, add: addAVX2, raise: raiseAVX2, floor: floorAVX2, gate: gateAVX2, adam: adamAVX2,
		multiply: multiplyAVX2, drop: dropAVX2, remember: rememberAVX2, cellBackward: cellBackwardAVX2,
		descend: descendAVX2, partner: partnerAVX2, purest: purestAVX2, sift: siftAVX2, weigh: weighScalar,
		normalise: normaliseAVX2, slopes: slopesAVX2, subtract: subtractAVX2, fill: fillScalar, abreast: abreastAVX2, cuts: cutsAVX2,
		subtractRows: subtractRowsAVX2, divideRows: divideRowsAVX2,
		breaks: breaksAVX2, decimals: decimalsAVX2,
	})
}
