package archive

import (
	"io/fs"
	"strings"
	"time"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/evaluate"
)

// fromFormat1 brings a study whose recipe has just been read up to date.
//
// Format 1 has no digest of its recipe. It gave all its members one time, so a recipe with another has been replaced.
// Nor does it store a schema with each fit, so each takes that of the rows.
func (l *loader) fromFormat1() {
	manifestInfo, err1 := fs.Stat(l.archive, manifestMember)
	recipeInfo, err2 := fs.Stat(l.archive, recipeMember)
	l.edited = err1 != nil || err2 != nil || recipeInfo.ModTime().Sub(manifestInfo.ModTime()).Abs() > sameTime
	l.snap.SchemasOfRows = true
	l.snap.Recipe.Data.Missing = recipe.Drop // as all rows with gaps were
	l.domains.FromFormat1(&l.snap.Recipe)
}

// fromFormat1 adds what format 1 said only in words. It did not store the groups, so each fold stands for one.
func (s storedSplit) fromFormat1() storedSplit {
	s.Groups = s.Folds.Of
	s.HeldOut = "the file's own folds"
	if _, groups, ok := strings.Cut(s.How, ", whole "); ok {
		s.HeldOut = strings.TrimSuffix(groups, " held out")
	} else if strings.HasSuffix(s.How, " folds of shuffled rows") {
		s.Groups = evaluate.Singly(len(s.Folds.Of)).Of
		s.HeldOut = study.ShuffledRows
	}
	return s
}

// sameTime is how far apart the times of members may be that were unpacked together, and packed again unchanged.
const sameTime = 4 * time.Second

// fitsAreOf reports whether each stored fit is of its candidate's pipeline.
func fitsAreOf(fits []*ml.Fitted, candidates []recipe.Candidate) bool {
	for i, fitted := range fits {
		if fitted == nil {
			continue
		}
		stored := ml.Pipeline{Model: fitted.Model}
		for _, s := range fitted.Steps {
			stored.Steps = append(stored.Steps, s.Step)
		}
		if stored.Key() != candidates[i].Pipeline.Key() {
			return false
		}
	}
	return true
}
