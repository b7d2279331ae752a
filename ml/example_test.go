package ml_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"ecotone/ml"
	"ecotone/ml/classify/knn"
	"ecotone/ml/classify/tree"
	"ecotone/ml/evaluate"
	"ecotone/ml/transform"
)

// samples holds intermediate water (class 0) and Mediterranean outflow (class 1).
var samples = ml.Dataset{
	Schema: ml.Numbers("Salinity", "Theta"), Classes: 2, Y: []int32{0, 0, 0, 0, 1, 1, 1, 1},
	X: ml.Matrix{Rows: 8, Cols: 2, Data: []float64{
		34.2, 4.1, 34.3, 3.8, 34.4, 5.0, 34.3, 4.6,
		36.2, 11.0, 36.4, 11.9, 36.1, 10.4, 36.5, 12.2,
	}},
}

func ExamplePipeline_Fit() {
	ctx := context.Background()
	pipeline := ml.Pipeline{
		Steps: []ml.Step{{Kind: transform.Standard}},
		Model: ml.Model{Kind: knn.Kind, Values: ml.Values{"k": 5}},
	}
	fitted, err := pipeline.Fit(ctx, samples, 1)
	if err != nil {
		log.Fatal(err)
	}
	p, err := fitted.Predict(ctx, ml.Matrix{Rows: 2, Cols: 2, Data: []float64{36.0, 10.0, math.NaN(), 4.0}})
	fmt.Println(p.Class, p.Confidence, err)
	// Output: [1 -1] [0.8 NaN] <nil>
}

func Example_crossValidation() {
	folds, err := evaluate.Grouped([]string{"A", "B", "C", "D", "A", "B", "C", "D"}, 4, 1) // whole stations
	if err != nil {
		log.Fatal(err)
	}
	outcomes, err := evaluate.Search{Data: samples, Folds: folds}.Run(context.Background(), []ml.Pipeline{
		{Model: ml.Model{Kind: tree.Kind}},
		{Model: ml.Model{Kind: knn.Kind, Values: ml.Values{"k": 7}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcomes[0].Accuracy, outcomes[0].Confusion)
	fmt.Println(outcomes[1].Err)
	// Output:
	// 1 [[4 0] [0 4]]
	// knn: k is 7, but there are only 6 training rows
}

func ExampleParam_Parse() {
	k, _ := knn.Kind.Param("k")
	fmt.Println(k.Parse(" 12 "))
	fmt.Println(k.Parse("2.5"))
	// Output:
	// 12 <nil>
	// <nil> k must be a whole number from 1 to 10000, not 2.5
}
