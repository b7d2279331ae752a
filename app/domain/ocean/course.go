package ocean

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml/earth"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/names"
)

// Everything is the choice of all legs together.
const Everything = "all"

// CourseFault says that the recipe names a leg or an occupation that the section does not have.
type CourseFault struct{ error }

func (f CourseFault) Unwrap() error { return f.error }

// part is an occupation or a leg.
type part struct {
	name  string
	casts []ocean.Cast
}

func partName(p part) string { return p.name }

// course is the casts that a recipe chooses for its section, among the others that it could.
type course struct {
	*Casts
	drawn             bool        // they are the stations of a line on a grid, in its order
	corners           earth.Track // of that line
	occupations, legs []part      // the legs are those of the chosen occupation
	occupation, leg   part
	compared          part // the second occupation's casts on the same leg; it has none if there is no comparison
}

// sectionStage returns the stage of the section's table: the file under [transect], or else the study's own.
func sectionStage(s *study.Study) stage.Stage[*study.Sheet] {
	if t := Transect.Of(s.Recipe()); t.File == "" {
		return s.PartStage(SectionSource, t.Filter)
	}
	return s.SourceStage(SectionSource)
}

// SectionSheet returns the table of a study's section. With no file under [transect] that is the study's own,
// if it has profiles.
func SectionSheet(ctx context.Context, s *study.Study) (*study.Sheet, error) {
	sheet, err := study.Get(ctx, s, sectionStage(s))
	if err != nil || Transect.Of(s.Recipe()).File != "" {
		return sheet, err
	}
	casts, err := sectionCasts(ctx, s)
	if err != nil || !casts.makeSection() {
		return nil, cmp.Or[error](ctx.Err(), LacksSection)
	}
	return sheet, nil
}

// lineOf returns the line along which a recipe's section is cut from a grid, which is empty if it is not.
func lineOf(r recipe.Recipe) recipe.Line {
	if t := Transect.Of(r); t.File != "" {
		return t.Line
	}
	return r.Data.Line
}

func isDrawn(r recipe.Recipe) bool { return lineOf(r).HasLine() }

func sectionCasts(ctx context.Context, s *study.Study) (*Casts, error) {
	return study.Get(ctx, s, stage.Byproduct(castsSpec{Sheet: sectionStage(s)}))
}

// makeSection reports whether most casts are profiles, and they are of several places or days.
func (c *Casts) makeSection() bool {
	all, profiles, apart := c.Casts, 0, false
	for _, cast := range all {
		if c.Samples.Depth[cast.Rows[0]] < c.Samples.Depth[cast.Rows[len(cast.Rows)-1]] {
			profiles++
		}
		apart = apart || cast.Place != all[0].Place && (cast.Station < 0 || cast.Station != all[0].Station)
	}
	return 2*profiles > len(all) && (apart || ocean.AtOnePlace(all))
}

// courseOf returns the casts of a study's section. Along time, occupations are not told apart unless one is named.
func courseOf(ctx context.Context, s *study.Study, along ocean.Along) (*course, error) {
	if _, err := SectionSheet(ctx, s); err != nil {
		return nil, err
	}
	casts, err := sectionCasts(ctx, s)
	if err != nil {
		return nil, err
	}
	t := Transect.Of(s.Recipe())
	c := &course{Casts: casts, occupations: []part{{casts: casts.Casts}}}
	c.drawn, c.corners = isDrawn(s.Recipe()), lineOf(s.Recipe()).Corners()
	divisible := !c.drawn && len(casts.Casts) > 1 && !ocean.AtOnePlace(casts.Casts)
	if divisible && (along != ocean.Time || t.Occupation != "") {
		found, err := ocean.Occupations(casts.Casts)
		if err != nil && t.File == "" {
			return nil, study.Lack(err.Error())
		}
		if err != nil {
			return nil, casts.Sheet.Fault(err)
		}
		c.occupations = named(found, casts.occupationName)
	}
	if err := c.choose(t, divisible && along != ocean.Time); err != nil {
		return nil, CourseFault{s.Recipe().Locate(err)}
	}
	if !c.drawn && t.Leg == "" && along != ocean.Time && ocean.CoverArea(c.leg.casts) {
		return nil, study.Lack(casts.Sheet.Name +
			` has casts all over an area; choose the rows of one line, or set leg = "all" under [transect]`)
	}
	return c, nil
}

// choose picks the occupation and the leg that a table names, and otherwise those with the most casts.
func (c *course) choose(t TransectTable, inLegs bool) (err error) {
	if c.occupation, err = pick("occupation", t.Occupation, c.occupations); err != nil {
		return recipe.At(SectionSource+".occupation", err)
	}
	c.legs = []part{{name: Everything, casts: c.occupation.casts}}
	if len(c.occupation.casts) > 1 && (inLegs || t.Leg != "") {
		if found := ocean.Legs(c.occupation.casts); len(found[0]) < len(c.occupation.casts) || len(found) > 1 {
			c.legs = named(found, c.legName)
		}
	}
	if c.leg, err = c.findLeg(t.Leg); err != nil {
		return recipe.At(SectionSource+".leg", err)
	}
	if t.Compare == "" {
		return nil
	}
	c.compared, err = c.findCompared(t.Compare)
	return recipe.At(SectionSource+".compare", err)
}

// pick returns the part with a name, or with that word in its name, or the largest if the name is empty.
func pick(what, name string, parts []part) (part, error) {
	if name == "" {
		return slices.MaxFunc(parts, func(a, b part) int { return cmp.Compare(len(a.casts), len(b.casts)) }), nil
	}
	found, err := names.Pick(what, name, parts, partName)
	if err == nil {
		return found, nil
	}
	withWord := slices.DeleteFunc(slices.Clone(parts), func(p part) bool {
		return !slices.Contains(strings.Fields(p.name), name)
	})
	if len(withWord) == 1 {
		return withWord[0], nil
	}
	return part{}, fmt.Errorf("there is no %s %q; the section has %s", what, name, someOf(names.Of(parts, partName)))
}

// findLeg is pick for a leg, which may also be all of them, or any run of stations, as in 43-56.
func (c *course) findLeg(name string) (part, error) {
	all := c.occupation.casts
	if name == Everything {
		return part{name: Everything, casts: all}, nil
	}
	leg, err := pick("leg", name, c.legs)
	if err == nil {
		return leg, nil
	}
	run, _, _ := strings.Cut(name, " along ")
	stations := names.Of(all, c.Name)
	for first, station := range stations {
		rest, starts := strings.CutPrefix(run, station+"-")
		for last := len(all) - 1; starts && last > first; last-- {
			if stations[last] == rest {
				return part{name: name, casts: all[first : last+1]}, nil
			}
		}
	}
	return part{}, err
}

// findCompared returns the casts of another occupation that lie on the chosen leg.
func (c *course) findCompared(name string) (part, error) {
	other, err := pick("occupation", name, c.occupations)
	if err != nil {
		return part{}, err
	}
	if other.name == c.occupation.name {
		return part{}, errors.New("an occupation cannot be compared with itself; name another")
	}
	offTrack := func(cast ocean.Cast) bool { return !ocean.OnTrack(cast.Place, c.leg.casts) }
	if len(c.leg.casts) < len(c.occupation.casts) || len(ocean.Legs(other.casts)) > 1 {
		other.casts = slices.DeleteFunc(slices.Clone(other.casts), offTrack)
	}
	if len(other.casts) < 2 {
		return part{}, fmt.Errorf("%s has fewer than two stations on this track", other.name)
	}
	return other, nil
}

// named gives each group of casts a name of its own: a number tells apart any that name gives twice.
func named(groups [][]ocean.Cast, name func([]ocean.Cast) string) []part {
	parts, uses := make([]part, len(groups)), map[string]int{}
	for i, casts := range groups {
		parts[i] = part{name: name(casts), casts: casts}
		uses[parts[i].name]++
		if n := uses[parts[i].name]; n > 1 {
			parts[i].name += fmt.Sprintf(" (%d)", n)
		}
	}
	return parts
}

// occupationName names casts by their cruises, or else by their first day.
func (c *Casts) occupationName(casts []ocean.Cast) string {
	var cruises []string
	for _, cast := range casts {
		if cast.Cruise >= 0 && !slices.Contains(cruises, c.cruises[cast.Cruise]) {
			cruises = append(cruises, c.cruises[cast.Cruise])
		}
	}
	switch {
	case len(cruises) > 3:
		return cruises[0] + " and " + words.Count(len(cruises)-1, "other")
	case len(cruises) > 0:
		return strings.Join(cruises, " + ")
	case !math.IsNaN(casts[0].Time):
		return words.Date(math.Floor(casts[0].Time))
	}
	return "unnamed"
}

// legName names a leg by its first and last stations, and by the parallel or meridian that it keeps to, if any.
func (c *Casts) legName(casts []ocean.Cast) string {
	first, last := casts[0], casts[len(casts)-1]
	name := c.Name(first) + "-" + c.Name(last)
	middle := casts[len(casts)/2].Place
	keepsTo := func(foot func(earth.Place) earth.Place) bool {
		strays := func(cast ocean.Cast) bool { return cast.Distance(foot(cast.Place)) > first.Distance(last.Place)/20 }
		return !slices.ContainsFunc(casts, strays)
	}
	onParallel := func(p earth.Place) earth.Place {
		return earth.Place{Latitude: middle.Latitude, Longitude: p.Longitude}
	}
	onMeridian := func(p earth.Place) earth.Place {
		return earth.Place{Latitude: p.Latitude, Longitude: middle.Longitude}
	}
	switch {
	case keepsTo(onParallel):
		return name + " along " + latitudeText(middle.Latitude, 1)
	case keepsTo(onMeridian):
		return name + " along " + longitudeText(middle.Longitude, 1)
	}
	return name
}

// notes says which occupation and leg are shown, where there is a choice.
func (c *course) notes() (notes []string) {
	if n := len(c.occupations); n > 1 && c.compared.casts == nil {
		notes = append(notes, fmt.Sprintf("This is the occupation %q, one of %d.", c.occupation.name, n))
	}
	if len(c.leg.casts) < len(c.occupation.casts) {
		notes = append(notes, fmt.Sprintf("This is the leg %s, with %d of the %d casts.",
			c.leg.name, len(c.leg.casts), len(c.occupation.casts)))
	}
	return append(notes, c.Notes...)
}

// alternatives says what else could be shown.
func (c *course) alternatives() (notes []string) {
	if len(c.occupations) > 1 {
		notes = append(notes, "The occupations are "+someOf(names.Of(c.occupations, partName))+
			". They are never averaged: choose one as occupation under [transect], and a second as compare.")
	}
	if len(c.legs) > 1 {
		notes = append(notes, "The legs are "+someOf(names.Of(c.legs, partName))+
			`. Choose one, any run of stations, or "all", as leg under [transect].`)
	}
	return notes
}
