package forks

import (
	"slices"

	"ecotone/ml"
)

// Sizes returns each variant's value of the parameter that counts trees, and the variant with the most.
func Sizes(variants []ml.Values, name string) (sizes []int, largest ml.Values) {
	for _, v := range variants {
		sizes = append(sizes, v.Int(name))
	}
	return sizes, variants[slices.Index(sizes, slices.Max(sizes))]
}

// Shares returns the gains as shares of their sum, or zeros if that is zero.
func Shares(gains []float64) []float64 {
	shares, sum := make([]float64, len(gains)), 0.0
	for _, g := range gains {
		sum += g
	}
	for j, g := range gains {
		if sum > 0 {
			shares[j] = g / sum
		}
	}
	return shares
}

// ValidGains reports whether there is a finite gain, not below zero, for each feature.
func ValidGains(gains []float64, features int) bool {
	return len(gains) == features && ml.Finite(gains) && !slices.ContainsFunc(gains, func(g float64) bool { return g < 0 })
}
