package parallel

import "context"

// InOrder makes n results side by side, and passes each to use in order, one at a time.
// No more of them are held at once than one for each core, and a few that keep those busy while another waits.
func InOrder[T any](ctx context.Context, n int, produce func(i int) (T, error), use func(T) error) error {
	turns := make([]chan bool, n+1) // each says whether all the results before it were used
	for i := range turns {
		turns[i] = make(chan bool, 1)
	}
	turns[0] <- true
	const spare = 4
	return AtMost(ctx, n, Cores()+spare, func(i int) error {
		used := false
		defer func() { turns[i+1] <- used }()
		result, err := produce(i)
		if err != nil || !<-turns[i] {
			return err
		}
		err = use(result)
		used = err == nil
		return err
	})
}
