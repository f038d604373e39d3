package harness

import (
	"errors"
	"iter"
	"slices"
)

// rival is one of two overlapping deliveries, stopped before its next step.
type rival struct {
	process  *process
	next     func() (func() bool, bool)
	stop     func()
	blocked  func() bool
	running  bool
	accepted bool
}

func newRival(p *process, e event) *rival {
	r := &rival{process: p}
	r.next, r.stop = iter.Pull(func(yield func(func() bool) bool) {
		p.pause = func(blocked func() bool) { p.dead = p.dead || !yield(blocked) }
		r.accepted = p.deliver(e, fault{})
		p.pause = nil
	})
	r.advance()
	return r
}

func (r *rival) advance()    { r.blocked, r.running = r.next() }
func (r *rival) ready() bool { return r.running && !r.blocked() }

// interleavings runs two deliveries of one event, on two instances, in every order that the locks allow.
// The two are alike, so A always takes the first step.
func (t *trial) interleavings() {
	pending := [][]byte{{'A'}}
	for len(pending) > 0 && t.err == nil {
		prefix := pending[0]
		pending = pending[1:]
		t.run(func(w *world) string {
			order, others := w.interleave(newEvent(1), prefix)
			pending = append(pending, others...)
			return "two deliveries interleaved as " + string(order)
		})
	}
}

// interleave follows prefix and then prefers A. It returns the order taken, and a prefix for each turn not taken.
func (w *world) interleave(e event, prefix []byte) (order []byte, others [][]byte) {
	w.troubled = true
	a, b := newRival(w.start(), e), newRival(w.start(), e)
	defer a.stop()
	defer b.stop()
	rivals := map[byte]*rival{'A': a, 'B': b}
	for a.running || b.running {
		var turn byte
		switch {
		case len(order) < len(prefix):
			turn = prefix[len(order)]
		case a.ready():
			turn = 'A'
			if b.ready() {
				others = append(others, append(slices.Clone(order), 'B'))
			}
		default:
			turn = 'B'
		}
		if !rivals[turn].ready() {
			w.fail(errors.New("the deliveries deadlock after " + string(order)))
			return order, nil
		}
		order = append(order, turn)
		rivals[turn].advance()
	}
	for _, r := range []*rival{a, b} {
		if !r.accepted {
			w.send(r.process, e)
		}
	}
	w.expect(1)
	return order, others
}
