package study

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/app/words"
	"ecotone/assets"
	"ecotone/ml/grid"
	"ecotone/ml/read"
)

// volumeSpec is one step of time of a source's grid.
type volumeSpec struct {
	File    string
	Options read.Options
	Edition int64
	Step    int // from 0
}

// VolumeStage returns the stage of the grid that a source's line is drawn on.
func VolumeStage(source recipe.Source) stage.Stage[*grid.Volume] {
	step := max(source.Time-1, 0)
	return stage.New(volumeSpec{File: source.File, Options: source.Options, Edition: source.Edition, Step: step})
}

func (v volumeSpec) Compute(ctx context.Context, _ *stage.Cache) (*grid.Volume, error) {
	source := recipe.Source{File: v.File, Options: v.Options}
	open := func(ctx context.Context) (grid.Grid, error) { return OpenGrid(ctx, source) }
	volume, err := grid.NewVolume(ctx, open, v.Step)
	if errors.Is(err, read.ErrNotGrid) {
		return nil, fmt.Errorf("%s is read as a table, and only a whole grid takes a track", source.FileName())
	}
	return volume, err
}

// trackSpec is the water along a line on a grid, with its roles as they are guessed.
type trackSpec struct {
	Volume  stage.Stage[*grid.Volume]
	Line    recipe.Line
	Domains *Domains
}

func (t trackSpec) Compute(ctx context.Context, c *stage.Cache) (*Sheet, error) {
	volume, err := t.Volume.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	usual, err := volume.UsualTrack()
	line := t.Line
	if len(line.Track) == 0 {
		if err != nil {
			return nil, err
		}
		line.Track = recipe.TrackOf(usual)
	}
	section, err := volume.Section(ctx, line.Corners(), assets.SeaFloor)
	if err != nil {
		return nil, err
	}
	var notes []string
	if reflect.DeepEqual(line.Track, recipe.TrackOf(usual)) {
		notes = append(notes, "This is the default line. Draw another on the map, or give one as track in the recipe.")
	}
	if steps := volume.Time.Len(); steps > 1 {
		date := words.Date(volume.Time.Values[volume.Step])
		notes = append(notes, fmt.Sprintf("This is time step %d of %d, on %s.", volume.Step+1, steps, date))
	}
	section.Notes = append(notes, section.Notes...)
	sheet := t.Domains.guessed(section)
	sheet.ID = stage.KeyOf(t)
	return sheet, nil
}

// WithUsualTrack returns the study with a track for the named source, if that is a grid with depths and has none.
// What is wrong with its file shows when that is read.
func (s *Study) WithUsualTrack(ctx context.Context, name string) *Study {
	source := s.recipe.Sources()[name]
	if source == nil || len(source.Track) > 0 {
		return s
	}
	volume, err := Get(ctx, s, VolumeStage(*source))
	if err != nil {
		return s
	}
	track, err := volume.UsualTrack()
	if err != nil {
		return s
	}
	return s.Edited(func(r *recipe.Recipe) { r.Sources()[name].Track = recipe.TrackOf(track) })
}
