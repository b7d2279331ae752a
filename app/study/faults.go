package study

import "fmt"

// Lack is an input that the study needs and has not been given.
type Lack string

func (l Lack) Error() string { return string(l) }

// The inputs that a person can supply.
const (
	LacksLabel   Lack = "no column is the label; choose the one that holds the classes"
	LacksPlaces  Lack = "no columns are the latitude and longitude; give two those roles"
	LacksModel   Lack = "the study has no model; add one"
	LacksSection Lack = "the study has no section; open one, or name its file under [transect]"
)

// fault names the sheet's file in err. A nil err stays nil.
func (s *Sheet) fault(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", s.Name, err)
}

func (s *Sheet) faultf(format string, args ...any) error { return s.fault(fmt.Errorf(format, args...)) }
