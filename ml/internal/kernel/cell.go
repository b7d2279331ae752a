package kernel

// Multiply sets dst = x·y, value by value. Dst may be x.
func Multiply(dst, x, y []float32) {
	dst, y = dst[:len(x)], y[:len(x)]
	n := whole(len(x), vector.multiply != nil)
	if n > 0 {
		vector.multiply(&dst[0], &x[0], &y[0], n)
	}
	for i := n; i < len(x); i++ {
		dst[i] = x[i] * y[i]
	}
}

// Drop sets dst = x with about the given share of its values zeroed, and the rest raised to keep their
// mean. Which are zeroed depends only on the key and their places, as a hash of their sum. Dst may be x.
func Drop(dst, x []float32, key uint32, share float32) {
	dst, least, gain := dst[:len(x)], share*(1<<24), 1/(1-share)
	n := whole(len(x), vector.drop != nil)
	if n > 0 {
		vector.drop(&dst[0], &x[0], n, key, least, gain)
	}
	for i := n; i < len(x); i++ {
		draw := key + uint32(i)
		draw = (draw ^ draw>>15) * 0x85ebca6b // the factors of MurmurHash3
		draw = (draw ^ draw>>15) * 0xc2b2ae35
		v := x[i] * gain
		if float32(draw>>8) < least {
			v = 0
		}
		dst[i] = v
	}
}

// Cells is some cells of an LSTM at one time step. Each slice has a value for each cell.
type Cells struct {
	Input, Forget, Candidate, Output []float32 // the gates
	Before, State                    []float32 // the memory, before and after the step
	Squashed                         []float32 // tanh State
}

// size panics if a slice is shorter than State.
func (c *Cells) size() int {
	n := len(c.State)
	if min(len(c.Input), len(c.Forget), len(c.Candidate), len(c.Output), len(c.Before), len(c.Squashed)) < n {
		panic("kernel: the cells' slices differ in length")
	}
	return n
}

// Forward takes the step, given Before and each gate's weighted sum. It applies
// tanh to Candidate and the sigmoid to the other gates, and sets
// State = Forget·Before + Input·Candidate and hidden = Output·tanh State.
func (c *Cells) Forward(hidden []float32) {
	size := c.size()
	Sigmoid(c.Input, c.Input)
	Sigmoid(c.Forget, c.Forget)
	Tanh(c.Candidate, c.Candidate)
	n := whole(size, vector.remember != nil)
	if n > 0 {
		vector.remember(&c.State[0], &c.Forget[0], &c.Before[0], &c.Input[0], &c.Candidate[0], n)
	}
	for k := n; k < size; k++ {
		c.State[k] = mul(c.Forget[k], c.Before[k]) + mul(c.Input[k], c.Candidate[k])
	}
	Tanh(c.Squashed, c.State)
	Sigmoid(c.Output, c.Output)
	Multiply(hidden, c.Output, c.Squashed)
}

// Backward follows Forward, given a loss's gradients at hidden and at State.
// It replaces each gate by the gradient at its weighted sum, and atState by the
// gradient at Before. These are rounded to about 1e-17, so that they vanish
// without becoming denormal.
func (c *Cells) Backward(atHidden, atState []float32) {
	const grain = 1e-10
	size := c.size()
	atHidden, atState = atHidden[:size], atState[:size]
	n := whole(size, vector.cellBackward != nil)
	if n > 0 {
		vector.cellBackward(&c.Input[0], &c.Forget[0], &c.Candidate[0], &c.Output[0], &c.Before[0], &c.Squashed[0], &atHidden[0], &atState[0], n)
	}
	for k := n; k < size; k++ {
		i, f, g, o, s := c.Input[k], c.Forget[k], c.Candidate[k], c.Output[k], c.Squashed[k]
		shown := mul(atHidden[k], o)
		state := atState[k] + mul(shown, 1-mul(s, s))
		taken, kept := mul(state, i), mul(state, f)
		c.Input[k] = mul(mul(taken, g), 1-i) + grain - grain
		c.Forget[k] = mul(mul(kept, c.Before[k]), 1-f) + grain - grain
		c.Candidate[k] = mul(taken, 1-mul(g, g)) + grain - grain
		c.Output[k] = mul(mul(shown, s), 1-o) + grain - grain
		atState[k] = kept + grain - grain
	}
}
