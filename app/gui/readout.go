package gui

import (
	"slices"
	"strings"

	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/ml/shape"
	"ecotone/plots"
)

// readout says in the status bar what lies under the pointer. The coordinates show at once.
// The rest may take a prediction, and so comes from the background.
type readout struct {
	w    *Window
	lane document.Latest

	coordinates     []string
	detail          string
	asked, answered int // the numbers of the last point, and of the one that detail is for
}

func newReadout(w *Window) *readout { return &readout{w: w} }

// show reads out a point of a panel.
func (r *readout) show(f plots.Frame, at shape.Point, panel *plots.Panel) {
	describe := panel.Readout
	r.coordinates = nil
	if panel.Position != nil {
		r.coordinates = panel.Position(at[0], at[1])
	} else if !f.X.Hidden {
		r.coordinates = []string{
			strings.TrimSpace(f.X.Label + " " + f.X.Format(at[0])),
			strings.TrimSpace(f.Y.Label + " " + f.Y.Format(at[1])),
		}
	}
	r.asked++
	point := r.asked
	if describe == nil {
		r.lane.Stop()
		r.setDetail(point, "")
		return
	}
	r.update()
	work := func() string { return describe(at[0], at[1]) }
	document.StartLatest(r.w.jobs, &r.lane, work, func(detail string, err error) {
		if err != nil {
			detail = widgets.Sentence(r.w.log.record(err))
		}
		r.setDetail(point, detail)
	})
	// The last detail stays for a moment, since most are replaced before the eye could see them go.
	r.w.jobs.After(document.Tick, func() {
		if r.answered < point {
			r.setDetail(point, "")
		}
	})
}

func (r *readout) clear() {
	r.lane.Stop()
	r.coordinates = nil
	r.setDetail(r.asked, "")
}

func (r *readout) setDetail(point int, detail string) {
	r.answered = point
	r.detail = detail
	r.update()
}

func (r *readout) update() {
	parts := r.coordinates
	if r.detail != "" {
		parts = slices.Concat(parts, []string{r.detail})
	}
	r.w.status.readOut(strings.Join(parts, "    "))
}
