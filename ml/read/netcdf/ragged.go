package netcdf

import (
	"fmt"
	"math"
	"slices"

	"ecotone/ml/read/internal/cdf"
)

// link ties each element of a ragged array to its instance, such as each level to its profile.
// It follows the CF conventions, sections 9.3.3 and 9.3.4.
type link struct {
	sample, instance cdf.Dim
	owners           []int32 // the instance of each element, or -1 if it is unused
	starts           []int32 // of a contiguous array, each instance's first element, and then the end of the last
}

// count returns the number of elements that an instance of a contiguous array has.
func (l *link) count(instance int32) int32 { return l.starts[instance+1] - l.starts[instance] }

// isLink reports whether a variable holds the counts or the indexes of a ragged array.
func isLink(v *cdf.Variable) bool {
	return v.Attribute("sample_dimension") != "" || v.Attribute("instance_dimension") != ""
}

// readLinks returns the links of a file's ragged arrays, by their sample dimension.
func readLinks(f *cdf.File) (map[cdf.Dim]*link, error) {
	dims := map[string]cdf.Dim{}
	for _, v := range f.Variables {
		for _, d := range v.Dims {
			dims[d.Name] = d
		}
	}
	links := map[cdf.Dim]*link{}
	for _, v := range f.Variables {
		if v.IsText() || len(v.Dims) != 1 {
			continue
		}
		var l *link
		var err error
		if sample, ok := dims[v.Attribute("sample_dimension")]; ok {
			l, err = readCounts(v, sample)
		} else if instance, ok := dims[v.Attribute("instance_dimension")]; ok {
			l, err = readIndexes(v, instance)
		} else {
			continue
		}
		if err != nil {
			return nil, err
		}
		links[l.sample] = l
	}
	return links, nil
}

// readCounts reads the count variable of a contiguous ragged array.
func readCounts(v *cdf.Variable, sample cdf.Dim) (*link, error) {
	counts, err := v.Numbers()
	if err != nil {
		return nil, err
	}
	if err := v.Reserve(float64(sample.Len) / 2); err != nil { // an owner takes half the room of a number
		return nil, err
	}
	l := &link{sample: sample, instance: v.Dims[0], owners: slices.Repeat([]int32{-1}, sample.Len)}
	end := 0
	for instance, count := range counts {
		l.starts = append(l.starts, int32(end))
		if math.IsNaN(count) {
			continue
		}
		if !isWholeBelow(count, sample.Len-end+1) {
			return nil, fmt.Errorf("the counts in %s do not fit the %d places of %s, so the file is damaged; "+
				"copy or download it again", v.Name, sample.Len, sample.Name)
		}
		for range int(count) {
			l.owners[end] = int32(instance)
			end++
		}
	}
	l.starts = append(l.starts, int32(end))
	return l, nil
}

// readIndexes reads the index variable of an indexed ragged array.
func readIndexes(v *cdf.Variable, instance cdf.Dim) (*link, error) {
	indexes, err := v.Numbers()
	if err != nil {
		return nil, err
	}
	l := &link{sample: v.Dims[0], instance: instance, owners: make([]int32, len(indexes))}
	for i, index := range indexes {
		switch {
		case math.IsNaN(index):
			l.owners[i] = -1
		case isWholeBelow(index, instance.Len):
			l.owners[i] = int32(index)
		default:
			return nil, fmt.Errorf("%s has the index %v, but those of %s run from 0 to %d, so the file is damaged; "+
				"copy or download it again", v.Name, index, instance.Name, instance.Len-1)
		}
	}
	return l, nil
}

func isWholeBelow(x float64, limit int) bool {
	return x >= 0 && x < float64(limit) && x == math.Trunc(x)
}
