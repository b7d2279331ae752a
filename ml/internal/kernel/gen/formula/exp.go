package formula

import "math"

// A team is vectors that take each step together. One alone would keep the processor waiting for the step before.
type team[V any] []V

func loadTeam[V any](a Array[V], count int) (t team[V]) {
	for i := range count {
		t = append(t, a.Next(i).Load())
	}
	return t
}

func (t team[V]) store(a Array[V]) {
	for i, v := range t {
		a.Next(i).Store(v)
	}
}

// with applies an operation to each vector and c.
func (t team[V]) with(operation func(a, b V) V, c V) (next team[V]) {
	for _, v := range t {
		next = append(next, operation(v, c))
	}
	return next
}

// pair applies an operation to each vector and its partner in u.
func (t team[V]) pair(operation func(a, b V) V, u team[V]) (next team[V]) {
	for i, v := range t {
		next = append(next, operation(v, u[i]))
	}
	return next
}

// swapped takes an operation's operands the other way round.
func swapped[V any](operation func(a, b V) V) func(a, b V) V {
	return func(a, b V) V { return operation(b, a) }
}

func (f formulas[V]) exp(a []Array[V], s []V, count int) {
	f.exponential(loadTeam(a[1], count).with(f.Mul, s[0])).store(a[0])
}

func (f formulas[V]) logistic(a []Array[V], s []V, count int) {
	e := f.exponential(loadTeam(a[1], count).with(f.Mul, s[0]))
	e.with(f.Add, f.Constant(1)).with(swapped(f.Div), s[1]).with(f.Add, s[2]).store(a[0])
}

func (f formulas[V]) exponential(x team[V]) team[V] {
	const ln2 = 355.0 / 512
	x = x.with(swapped(f.Max), f.Constant(-69)).with(swapped(f.Min), f.Constant(69))
	rounder := f.Constant(3 << 22)
	shifted := x.with(f.Mul, f.Constant(math.Log2E)).with(f.Add, rounder)
	n := shifted.with(f.Sub, rounder)
	r := x.pair(f.Sub, n.with(f.Mul, f.Constant(ln2))).pair(f.Sub, n.with(f.Mul, f.Constant(math.Ln2-ln2)))
	sum := r.with(f.Mul, f.Constant(1.0/720)).with(f.Add, f.Constant(1.0/120))
	for _, c := range []float32{1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1} {
		sum = sum.pair(f.Mul, r).with(f.Add, f.Constant(c))
	}
	return sum.pair(f.Scale, shifted)
}
