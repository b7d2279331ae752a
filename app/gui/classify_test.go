package gui

import (
	"testing"

	"ecotone/ml/mltest"
)

func TestClassifyAFileWithProbabilities(t *testing.T) {
	u := newUser(t)
	u.tap("Water masses")
	exports{u.Window}.classified()
	u.settle()
	u.tap("section-pacific-150w.csv")
	u.tap("Open")
	u.fill("Name", "pacific")
	u.tap("Each class's probability")
	u.tap("Classify")
	u.sees("Marked as unfamiliar")
	mltest.Holds(t, mltest.Read(u.path("pacific.csv")), "Predicted,Confidence,Unfamiliar,P_AABW,")
}
