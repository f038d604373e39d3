package set

import (
	"sync"
)

type Set[K comparable] struct {
	mu    sync.Mutex
	items map[K]struct{}
}

func (s *Set[K]) Insert(k K) (added bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, ok := s.items[k]; ok {
		return false
	}
	if s.items == nil {
		s.items = make(map[K]struct{})
	}
	s.items[k] = struct{}{}
	return true
}

func (s *Set[K]) Remove(k K) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.items, k)
}
