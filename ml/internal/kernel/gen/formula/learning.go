package formula

func (f formulas[V]) add(a []Array[V], _ []V) { a[0].Store(f.Add(a[0].Load(), a[1].Load())) }

func (f formulas[V]) raise(a []Array[V], _ []V)    { a[0].Store(f.Max(a[0].Load(), a[1].Load())) }
func (f formulas[V]) multiply(a []Array[V], _ []V) { a[0].Store(f.Mul(a[1].Load(), a[2].Load())) }
func (f formulas[V]) floor(a []Array[V], s []V)    { a[0].Store(f.Max(s[0], a[0].Load())) }
func (f formulas[V]) gate(a []Array[V], _ []V)     { a[0].Store(f.IfPositive(a[1].Load(), a[0].Load())) }

// coarse rounds v to a multiple of about 1e-17, given a grain of 1e-10.
func (f formulas[V]) coarse(v, grain V) V { return f.Sub(f.Add(v, grain), grain) }

func (f formulas[V]) adam(a []Array[V], s []V) {
	blend := func(old Array[V], keep, take float32, v V) V {
		return f.Add(f.Mul(old.Load(), f.Constant(keep)), f.Mul(v, f.Constant(take)))
	}
	weight, grain := a[0].Load(), f.Constant(1e-10)
	g := f.coarse(f.Add(a[1].Load(), f.Mul(weight, s[1])), grain)
	mean := f.coarse(blend(a[2], 0.9, 0.1, g), grain)
	square := f.Max(f.Constant(1e-30), blend(a[3], 0.999, 0.001, f.Mul(g, g)))
	a[0].Store(f.Sub(weight, f.Div(f.Mul(mean, s[0]), f.Add(f.Sqrt(square), f.Constant(1e-8)))))
	a[1].Store(f.Constant(0))
	a[2].Store(mean)
	a[3].Store(square)
}

func (f formulas[V]) remember(a []Array[V], _ []V) {
	a[0].Store(f.Add(f.Mul(a[1].Load(), a[2].Load()), f.Mul(a[3].Load(), a[4].Load())))
}

func (f formulas[V]) cellBackward(a []Array[V], _ []V) {
	one, grain := f.Constant(1), f.Constant(1e-10)
	input, forget, candidate, output, squashed := a[0].Load(), a[1].Load(), a[2].Load(), a[3].Load(), a[5].Load()
	shown := f.Mul(a[6].Load(), output)
	state := f.Add(a[7].Load(), f.Mul(shown, f.Sub(one, f.Mul(squashed, squashed))))
	taken, kept := f.Mul(state, input), f.Mul(state, forget)
	a[0].Store(f.coarse(f.Mul(f.Mul(taken, candidate), f.Sub(one, input)), grain))
	a[1].Store(f.coarse(f.Mul(f.Mul(kept, a[4].Load()), f.Sub(one, forget)), grain))
	a[2].Store(f.coarse(f.Mul(taken, f.Sub(one, f.Mul(candidate, candidate))), grain))
	a[3].Store(f.coarse(f.Mul(f.Mul(shown, squashed), f.Sub(one, output)), grain))
	a[7].Store(f.coarse(kept, grain))
}

func (f formulas[V]) descend(a []Array[V], s []V) V {
	gradient := f.Sub(a[0].Load(), f.Mul(f.Sub(a[2].Load(), a[3].Load()), s[0]))
	a[0].Store(gradient)
	return f.Sub(gradient, a[1].Load())
}

func (f formulas[V]) partner(a []Array[V], s []V) V {
	gap := f.Max(f.Sub(f.Sub(s[0], a[0].Load()), a[1].Load()), f.Constant(0))
	k := a[2].Load()
	curvature := f.Max(f.Add(f.Sub(s[1], k), f.Sub(a[3].Load(), k)), f.Constant(1e-12))
	return f.Div(f.Mul(gap, gap), curvature)
}
