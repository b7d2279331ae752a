package quantity

// Stated is what a file says of a column, besides its name and unit. Any part may be empty.
type Stated struct {
	StandardName string // from the CF table, such as "sea_water_temperature"
	Code         string // a SeaDataNet P01 code, bare or as "SDN:P01::TEMPPR01"
	LongName     string // a description for people, such as "potential temperature"
	Positive     string // of a vertical coordinate, the way in which it grows: "up" or "down"
}
