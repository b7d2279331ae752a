package forks

import "sync"

// Spares lends working memory to the jobs of one fit. Unlike a sync.Pool, it lets go of it as soon as the fit does.
type Spares[T any] struct {
	New  func() T
	mu   sync.Mutex
	idle []T
}

// Use calls job with a value that no other job holds.
func (s *Spares[T]) Use(job func(T)) {
	v := s.take()
	job(v)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append(s.idle, v)
}

func (s *Spares[T]) take() T {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.idle) == 0 {
		return s.New()
	}
	v := s.idle[len(s.idle)-1]
	s.idle = s.idle[:len(s.idle)-1]
	return v
}
