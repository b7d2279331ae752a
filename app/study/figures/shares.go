package figures

import (
	"context"

	"ecotone/app/study"
)

var shares = &Kind{
	Name: "shares", Title: "Shares", Tab: TransectTab,
	Help:  "Each class's share of the section's area by one model, with its depth range and mean properties.",
	Needs: []Need{needSection, needRows, needModels},
	Options: func(_ context.Context, in *Input) []Option {
		return []Option{modelOption(in), alongOption()}
	},
	List: func(ctx context.Context, in *Input) (study.Listing, error) {
		section, err := in.Study.Section(ctx, chosenAlong(in), in.Rows.Features)
		if err != nil {
			return study.Listing{}, err
		}
		m, err := in.Study.Model(ctx, modelName(in))
		if err != nil {
			return study.Listing{}, err
		}
		return section.Shares(ctx, m, in.Rows.Classes)
	},
}

func needSection(ctx context.Context, in *Input) error {
	_, err := in.Study.SectionSheet(ctx)
	return err
}
