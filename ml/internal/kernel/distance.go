package kernel

// Points are stored in blocks of [Lanes]: a block's first coordinates, then its
// second, and so on. So n points take Padded(n)*dims values, and those from a
// multiple i of Lanes onward start at i*dims.

// SetPoint stores p as the i-th of some points.
func SetPoint(points []float32, i int, p []float32) {
	block := points[(i&^(Lanes-1))*len(p)+i&(Lanes-1):]
	for d, v := range p {
		block[d*Lanes] = v
	}
}

// Distances sets dst, whose length is a multiple of [Lanes], to the squared
// distances from the query to that many points, as [SetPoint] stores them. If
// there are at most 64, it returns a bit for each that is within the limit.
func Distances(dst, points, query []float32, limit float32) (within uint64) {
	points = points[:Padded(len(dst))*len(query)]
	if vector.distances != nil && len(points) > 0 {
		return vector.distances(&dst[0], &points[0], &query[0], len(dst)/Lanes, len(query), limit)
	}
	for i := 0; i < len(dst); i += 4 {
		block := points[(i&^(Lanes-1))*len(query):]
		var s0, s1, s2, s3 float32
		for d, q := range query {
			p := block[d*Lanes+i&(Lanes-1):][:4]
			s0, s1, s2, s3 = s0+square(q-p[0]), s1+square(q-p[1]), s2+square(q-p[2]), s3+square(q-p[3])
		}
		dst[i], dst[i+1], dst[i+2], dst[i+3] = s0, s1, s2, s3
	}
	return atMost(dst, limit)
}

// BoxDistances is [Distances] to the nearest point of each box. A box is stored
// as a point of twice the dimensions: the least and the greatest value in each
// in turn. No point in a box comes out nearer than the box.
func BoxDistances(dst, boxes, query []float32, limit float32) (within uint64) {
	boxes = boxes[:2*Padded(len(dst))*len(query)]
	if vector.boxDistances != nil && len(boxes) > 0 {
		return vector.boxDistances(&dst[0], &boxes[0], &query[0], len(dst)/Lanes, len(query), limit)
	}
	for i := range dst {
		block := boxes[2*(i&^(Lanes-1))*len(query):]
		var sum float32
		for d, q := range query {
			at := 2*d*Lanes + i&(Lanes-1)
			sum += square(q - min(max(q, block[at]), block[at+Lanes]))
		}
		dst[i] = sum
	}
	return atMost(dst, limit)
}

// Flags is how many values [Flag] sums up in a word.
const Flags = 64

// Flag gives each word of dst a bit for each of its values that is at most its limit.
func Flag(dst []uint64, values, limits []float32) {
	values, limits = values[:Flags*len(dst)], limits[:len(dst)]
	if vector.flag != nil && len(dst) > 0 {
		vector.flag(&dst[0], &values[0], &limits[0], len(dst))
		return
	}
	for i, limit := range limits {
		dst[i] = atMost(values[Flags*i:][:Flags], limit)
	}
}

func atMost(values []float32, limit float32) (bits uint64) {
	for i, v := range values {
		if v <= limit {
			bits |= 1 << (i % 64)
		}
	}
	return bits
}

func square(x float32) float32 { return mul(x, x) }
