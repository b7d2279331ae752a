package study

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"

	"ecotone/app/safefile"
	"ecotone/app/study/recipe"
	"ecotone/ml"
	"ecotone/ml/catalog"
	"ecotone/ml/evaluate"
)

// FormatVersion is the version of the study files that this program writes. docs/study-format.md describes it.
const FormatVersion = 1

// The members of a study file, which is a zip archive.
const (
	manifestMember = "manifest.json"
	recipeMember   = "recipe.toml"
	labelsMember   = "labels.cbor"
	splitMember    = "%s/split.cbor"
	sheetMember    = "tables/%s.cbor"
	modelMember    = "models/%d.cbor" // by candidate
	scoresMember   = "%s/%d.cbor"     // by candidate
)

type manifest struct {
	Application string   `json:"application"`
	Format      int      `json:"format"`
	Members     []string `json:"members"`
	Classes     []string `json:"classes,omitempty"` // in the order that models number them
}

// Save writes the recipe, its data, and the models and scores that are known so far. It trains nothing.
func (s *Study) Save(ctx context.Context, path string) error {
	if err := safefile.Spare(path, s.Inputs()...); err != nil {
		return err
	}
	rows, _ := s.Rows(ctx) // a study that cannot be trained yet is still worth keeping
	members, err := s.members(ctx, rows)
	if err != nil {
		return err
	}
	m := manifest{Application: "ecotone", Format: FormatVersion}
	for _, part := range members {
		m.Members = append(m.Members, part.name)
	}
	if rows != nil {
		m.Classes = rows.ClassNames()
	}
	members = append([]member{{manifestMember, func() ([]byte, error) { return json.MarshalIndent(m, "", "  ") }}}, members...)
	return safefile.Write(path, func(w io.Writer) error { return writeArchive(ctx, w, members) })
}

func (s *Study) members(ctx context.Context, rows *Rows) ([]member, error) {
	encoded := func(name string, v any) member {
		return member{name, func() ([]byte, error) { return catalog.Encode(v) }}
	}
	members := []member{{recipeMember, func() ([]byte, error) {
		text, err := s.portable(rows).Text()
		if err == nil { // better no new file than one that will not open
			_, err = recipe.Read(bytes.NewReader(text), "the recipe", "")
		}
		return text, err
	}}}
	sources := s.recipe.Sources()
	for _, key := range slices.Sorted(maps.Keys(sources)) {
		sheet, err := s.guessed(ctx, *sources[key])
		if err != nil && key != "data" && ctx.Err() == nil {
			continue // a file that is missing must not cost the rest of the work
		}
		if err != nil {
			return nil, err
		}
		members = append(members, encoded(fmt.Sprintf(sheetMember, key), sheet))
	}
	if made, err := recall[*madeLabels](s.memo, s.madeKey()); err == nil {
		members = append(members, encoded(labelsMember, made))
	}
	candidates, err := s.recipe.Candidates()
	for i, c := range candidates {
		if fitted, err := recall[*ml.Fitted](s.memo, s.fittedKey(c.Pipeline)); err == nil {
			members = append(members, member{fmt.Sprintf(modelMember, i), func() ([]byte, error) { return catalog.Marshal(fitted) }})
		}
	}
	for folder, v := range s.validations() {
		if split, err := recall[*Split](s.memo, v.splitKey()); err == nil {
			members = append(members, encoded(fmt.Sprintf(splitMember, folder), split))
		}
		for i, c := range candidates {
			switch result, err := recall[*evaluate.Result](s.memo, v.outcomeKey(c.Pipeline)); {
			case err == nil:
				members = append(members, encoded(fmt.Sprintf(scoresMember, folder, i), storedOutcome{Predicted: result.Predicted, Probabilities: result.Probabilities, Days: result.Estimates}))
			case !errors.Is(err, ErrPending):
				members = append(members, encoded(fmt.Sprintf(scoresMember, folder, i), storedOutcome{Failure: err.Error()}))
			}
		}
	}
	return members, cmp.Or(err, ctx.Err())
}

// validations yields the study for each way that it is validated, with the folder of its scores.
func (s *Study) validations() iter.Seq2[string, *Study] {
	return func(yield func(string, *Study) bool) {
		if twin := s.shuffledTwin(); yield("scores", s) && twin != nil {
			yield("shuffled", twin)
		}
	}
}

// storedOutcome is a candidate's held-out predictions, or why it has none.
type storedOutcome struct {
	Predicted     []int32   `cbor:",omitempty"`
	Probabilities []float32 `cbor:",omitempty"`
	Days          []float64 `cbor:",omitempty"`
	Failure       string    `cbor:",omitempty"`
}

// portable returns the recipe with no folder of this machine in it, and with
// the label and features spelled out, so that they never rest on a later guess.
func (s *Study) portable(rows *Rows) recipe.Recipe {
	return s.recipe.Edited(func(r *recipe.Recipe) {
		taken := map[string]string{}
		for _, key := range slices.Sorted(maps.Keys(r.Sources())) {
			source := r.Sources()[key]
			name := source.Name()
			if other, ok := taken[name]; ok && other != source.File {
				name = key + "-" + name
			}
			taken[name], source.File = source.File, name
		}
		if r.IsEventStudy() && rows != nil {
			// The unit and the event's column were read off these files, and say nothing of the next.
			used := rows.Sheet.Events.Options
			used.Unit, used.Event = r.Windows.Unit, r.Windows.Event
			r.Windows.Options = used
			return
		}
		if rows != nil && len(r.Data.Features) == 0 {
			r.Data.Features = rows.Data.Names
		}
		if rows != nil && r.Labels.By == "" {
			r.Data.Label = rows.Label
		}
	})
}
