package cli

import (
	"ecotone/app/domain"
	"ecotone/app/study"
	"ecotone/app/view"
)

// build builds a view with some settings over the recipe's. A setting that does not fit is an error.
func (s *session) build(v view.View, st *study.Study, settings map[string]string) (*view.Output, error) {
	st, err := v.With(s.ctx, st, settings)
	if err != nil {
		return nil, err
	}
	s.warnIfTrains(st, func(idle *study.Study) error {
		_, err := v.Build(s.ctx, idle)
		return err
	})
	prepared, err := s.prepare(v, st)
	if err != nil {
		return nil, err
	}
	s.note(domain.Views.Notes(s.ctx, st, v.Kind)...) // first, since they may explain a failure
	s.note(prepared.Notes...)
	return prepared.Build(s.ctx)
}

func (s *session) prepare(v view.View, st *study.Study) (*view.Prepared, error) {
	prepared, err := v.Prepare(s.ctx, st, nil)
	if err != nil {
		return nil, err
	}
	return prepared, prepared.Check()
}

// checkSettings reports a setting of any view that does not fit the study.
func (s *session) checkSettings(st *study.Study) error {
	r := st.Recipe()
	for _, v := range domain.Views.Select(r, func(v view.View) bool { return len(r.Figures[v.Name]) > 0 }) {
		if _, err := s.prepare(v, st); err != nil && !study.Lacks(err) {
			return err
		}
	}
	return nil
}
