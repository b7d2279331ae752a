package recipe

import (
	"ecotone/ml/catalog"
	"ecotone/ml/earth/phenology"
)

// Kinds holds every kind of step and model that a recipe can name.
var Kinds = catalog.Standard.With(phenology.ThermalTime)
