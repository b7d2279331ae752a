package recipe

import (
	"errors"
	"slices"

	"ecotone/ml/names"
)

// Labels says how to label a table, in place of any labels that it has.
type Labels struct {
	By Labeller `toml:"by,omitempty"`
}

// Labeller is a way to label rows.
type Labeller string

// The ways to label rows.
const (
	ByKoppen Labeller = "koppen" // the rules of Kottek et al. (2006), from monthly temperature and precipitation
)

func (r Recipe) checkLabels() error {
	ways := []string{string(ByKoppen)}
	switch by := r.Labels.By; {
	case by == "":
	case !slices.Contains(ways, string(by)):
		return r.Blame("labels.by", names.Unknown("way to label", string(by), ways))
	case r.Data.Label != "":
		return r.Blame("labels.by", errors.New("give either label under [data] or by under [labels], not both"))
	}
	return nil
}

// LabelBy changes where labels come from. An empty way means the file's own.
func (r *Recipe) LabelBy(by Labeller) {
	r.Windows, r.Forecast = Windows{}, Source{}
	if r.Labels.By = by; by != "" {
		r.Data.Label = ""
	}
}
