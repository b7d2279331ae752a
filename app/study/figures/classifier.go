package figures

import (
	"context"
	"fmt"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/parallel"
)

// mostPanels is how many models a figure shows side by side unless asked for more.
const mostPanels = 4

func modelsOption(in *Input) Option {
	return someOf("models", "Models", mostPanels, in.Study.Recipe().ModelNames())
}

// plane is a model applied to the points of a panel.
type plane struct {
	fitted  *ml.Fitted
	classes []study.Class
	// features sets row to the features at a point, NaN where they are unknown.
	features func(row []float64, x, y float64)
}

func (p plane) predict(ctx context.Context, xs, ys []float64) (ml.Prediction, error) {
	rows := ml.NewMatrix(len(xs), len(p.fitted.Features))
	err := parallel.Blocks(ctx, len(xs), 4096, func(lo, hi int) error {
		for i := lo; i < hi; i++ {
			p.features(rows.Row(i), xs[i], ys[i])
		}
		return nil
	})
	if err != nil {
		return ml.Prediction{}, err
	}
	return p.fitted.Predict(ctx, rows)
}

func (p plane) classify(ctx context.Context, xs, ys []float64) ([]int32, error) {
	prediction, err := p.predict(ctx, xs, ys)
	return prediction.Class, err
}

func (p plane) readout(x, y float64) string {
	prediction, err := p.predict(context.Background(), []float64{x}, []float64{y})
	if err != nil || prediction.Class[0] == ml.NoClass {
		return "no data"
	}
	return fmt.Sprintf("%s, probability %.0f%%", p.classes[prediction.Class[0]].Name, 100*prediction.Confidence[0])
}
