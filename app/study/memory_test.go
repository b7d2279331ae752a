package study

import (
	"errors"
	"testing"

	"ecotone/ml/mltest"
)

func TestAModelTooBigForMemoryIsRefusedUntilThereIsRoom(t *testing.T) {
	machine := memoryLimit
	defer func() { memoryLimit = machine }()
	memoryLimit = func() float64 { return 1000 }
	s := trained(t, small(t, stations))
	mltest.Refused(t, mltest.Err(s.Model(t.Context(), "knn")), "GB of memory", "sample")
	for _, standing := range mltest.Must(s.Idle().Leaderboard(t.Context())).Standings {
		if !errors.Is(standing.Err, ErrTooBig) {
			t.Errorf("%s has the error %v", standing, standing.Err)
		}
	}
	memoryLimit = machine
	mltest.OK(t, mltest.Err(s.HeldOut(t.Context(), "knn")))
}
