package archive

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/safefile"
	"ecotone/app/study"
	"ecotone/ml/catalog"
)

// Save writes a study's recipe, its data, and the models and scores that are known so far. It trains nothing.
func Save(ctx context.Context, s *study.Study, path string) error {
	if err := safefile.Spare(path, s.Inputs()...); err != nil {
		return err
	}
	snap, err := s.Snapshot(ctx)
	if err != nil {
		return err
	}
	for name, file := range snap.Elsewhere {
		snap.Recipe.Sources()[name].File = recipe.PathFrom(path, file)
	}
	text, err := snap.Recipe.Text()
	if err != nil {
		return err
	}
	// Better no new file than one that will not open.
	if _, err := s.Domains().Grammar.Read(bytes.NewReader(text), "the recipe", ""); err != nil {
		return err
	}
	members := append([]member{{recipeMember, func() ([]byte, error) { return text, nil }}}, membersOf(snap)...)
	members = append(members, gridMembers(snap.Grids)...)
	m := manifest{Application: "ecotone", Format: Format, Classes: snap.Classes, RecipeSHA256: digest(text)}
	for _, part := range members {
		m.Members = append(m.Members, part.name)
	}
	encodeManifest := func() ([]byte, error) { return json.MarshalIndent(m, "", "  ") }
	members = slices.Insert(members, 0, member{manifestMember, encodeManifest})
	return safefile.Write(path, func(w io.Writer) error { return writeArchive(ctx, w, members) })
}

func digest(text []byte) string { return fmt.Sprintf("%x", sha256.Sum256(text)) }

// membersOf returns the members that hold a snapshot's data and results.
func membersOf(snap *study.Snapshot) []member {
	var members []member
	add := func(name string, stored any) {
		members = append(members, member{name, func() ([]byte, error) { return catalog.Encode(stored) }})
	}
	for _, source := range slices.Sorted(maps.Keys(snap.Files)) {
		add(tableMember(source), storeFile(snap.Files[source]))
	}
	if p := snap.Partition; p != nil {
		add(labelsMember, storedLabels{Of: p.Of, Names: p.Names})
	}
	for i, fitted := range snap.Fits {
		if fitted != nil {
			members = append(members, member{modelMember(i), func() ([]byte, error) { return catalog.Marshal(fitted) }})
			add(schemaMember(i), each(fitted.Schema, storeVariable))
		}
	}
	for v, validation := range snap.Validations {
		if validation.Split != nil {
			add(splitMember(v), storeSplit(validation.Split))
		}
		for i, outcome := range validation.Outcomes {
			if outcome != nil {
				add(scoresMember(v, i), storeOutcome(outcome))
			}
		}
	}
	return members
}
