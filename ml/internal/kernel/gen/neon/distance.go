package main

import "ecotone/ml/internal/kernel/gen/formula"

// gap returns how far a query is from some shapes, in one dimension.
type gap func(m machine, query *vector, shapes formula.Array[*vector]) *vector

func toPoint(m machine, q *vector, point formula.Array[*vector]) *vector {
	return m.Sub(q, point.Load())
}

func toBox(m machine, q *vector, least formula.Array[*vector]) *vector {
	return m.Sub(q, m.Min(m.Max(q, least.Load()), least.Next(parts).Load()))
}

// distances emits the sums of squared gaps from a query to blocks of shapes,
// each of which has the given number of values in a dimension.
func distances(name string, values int, to gap) *function {
	m := machine{newFunction(name, "func(dst, shapes, query *float32, blocks, dims int, limit float32) (within uint64)")}
	dst, shapes, limit := m.array("dst"), m.array("shapes"), m.scalar("limit")
	within, shift := m.integer(), m.integer()
	m.emit("MOVD ZR, %s", within)
	m.emit("MOVD ZR, %s", shift)
	m.repeat("block", m.argument("blocks"), 1, func() {
		sums := make([]*vector, parts)
		for i := range sums {
			sums[i] = new(vector)
			m.emit("VMOVI $0, %s.B16", sums[i])
		}
		query := m.argument("query")
		m.repeat("dimension", m.argument("dims"), 1, func() {
			q := new(vector)
			m.emit("VLD1R.P 4(%s), [%s.S4]", query, q)
			for i, sum := range sums {
				g := to(m, q, shapes.Next(i))
				m.set(sum, fadd, sum, m.Mul(g, g))
			}
			shapes.advance(lanes * values)
		})
		for i, sum := range sums {
			dst.Next(i).Store(sum)
		}
		dst.advance(lanes)
		m.atMost(sums, limit)
		m.emit("LSL %s, %s", shift, scratch)
		m.emit("ORR %s, %s", scratch, within)
		m.emit("ADD $%d, %s", lanes, shift)
	})
	m.emit("MOVD %s, %s", within, m.place("within"))
	return m.function
}

// atMost sets a bit of the scratch register for each value of a block that is at most limit.
func (m machine) atMost(block []*vector, limit *vector) {
	var all *vector
	for part, v := range block {
		first := uint32(1) << (floats * part)
		bits := m.set(new(vector), fcmge, limit, v)
		m.emit("VAND %s.B16, %s.B16, %s.B16", m.pattern([floats]uint32{first, 2 * first, 4 * first, 8 * first}), bits, bits)
		if all != nil {
			m.emit("VORR %s.B16, %s.B16, %s.B16", all, bits, bits)
		}
		all = bits
	}
	m.emit("VADDV %s.S4, %s", all, all)
	m.emit("VMOV %s.S[0], %s", all, scratch)
}

// flag follows kernel.Flag.
func flag() *function {
	const flags = 64
	m := machine{newFunction("flag", "func(dst *uint64, values, limits *float32, n int)")}
	dst, values, limits := m.argument("dst"), m.array("values"), m.argument("limits")
	m.repeat("next", m.argument("n"), 1, func() {
		limit := new(vector)
		m.emit("VLD1R.P 4(%s), [%s.S4]", limits, limit)
		for first := 0; first < flags/floats; first += parts {
			var block []*vector
			for part := range parts {
				block = append(block, values.Next(first+part).Load())
			}
			m.atMost(block, limit)
			m.emit("MOVH.P %s, 2(%s)", scratch, dst)
		}
		values.advance(flags)
	})
	return m.function
}
