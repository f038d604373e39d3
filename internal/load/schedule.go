package load

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// forEach does the work on all cores, starting on the items in order.
func forEach[T any](items []T, work func(T)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(len(items), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := next.Add(1); i <= int64(len(items)); i = next.Add(1) {
				work(items[i-1])
			}
		})
	}
	workers.Wait()
}

// inOrder does the work on all cores, for each unit once it is done for those that the unit waits for.
func inOrder(units []*unit, waitsFor func(*unit) []*unit, work func(*unit)) {
	done := make(map[*unit]chan struct{}, len(units))
	for _, u := range units {
		done[u] = make(chan struct{})
	}
	ready := make(chan *unit)
	for _, u := range units {
		go func() {
			for _, earlier := range waitsFor(u) {
				<-done[earlier]
			}
			ready <- u
		}()
	}
	forEach(units, func(*unit) {
		u := <-ready
		work(u)
		close(done[u])
	})
}
