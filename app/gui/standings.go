package gui

import (
	"fmt"

	"ecotone/app/document"
	"ecotone/app/stage"
	"ecotone/app/study"
)

// standings keeps the open study's leaderboard, as far as training has got.
type standings struct {
	w       *Window
	changed func()

	board *study.Leaderboard // nil while out of date
	fault error              // why there is none

	loading document.Lane
	key     stage.Key // the training key of the board
}

func (s *standings) refresh() {
	open := s.w.doc.Study()
	if key := open.TrainingKey(); key != s.key {
		s.key = key
		s.set(nil, nil)
	}
	document.Start(s.w.jobs, &s.loading, "", open.Idle().Leaderboard, s.set)
}

func (s *standings) set(board *study.Leaderboard, err error) {
	s.board, s.fault = board, err
	s.changed()
}

// bestOf returns the best standing of the named model, or of all for an empty name.
func (s *standings) bestOf(model string) (best study.Standing, found bool) {
	if s.board == nil {
		return best, false
	}
	for _, i := range s.board.Order() {
		if standing := s.board.Standings[i]; model == "" || standing.Model == model {
			return standing, true
		}
	}
	return best, false
}

// baseline returns the best of what needs no learning.
func (s *standings) baseline() study.Standing {
	best := s.board.Baselines[0]
	for _, other := range s.board.Baselines {
		if s.board.Merit(other) > s.board.Merit(best) {
			best = other
		}
	}
	return best
}

// merit writes the score by which a standing is ranked.
func (s *standings) merit(of study.Standing) string {
	if s.board.ByF1 {
		return fmt.Sprintf("F1 %.3f", of.F1)
	}
	return fmt.Sprintf("%.1f%%", 100*of.Accuracy)
}
