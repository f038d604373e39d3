package harness

import "fmt"

func (t *trial) duplicates() {
	first, second := newEvent(1), newEvent(2)
	twice := func(name string, again event, restart bool, events int) {
		t.inSequence(name, func(w *world) {
			p := w.start()
			w.send(p, first)
			w.expect(1)
			if restart {
				p = w.start()
			}
			w.send(p, again)
			w.expect(events)
		})
	}
	twice("a duplicate", first, false, 1)
	twice("a flagged replay", first.replayed(), false, 1)
	twice("a duplicate after a restart", first, true, 1)
	twice("another event", second, false, 2)
	twice("another event after a restart", second, true, 2)
}

// faults spoils each step of the first delivery, and of a duplicate, in each way.
func (t *trial) faults() {
	e := newEvent(1)
	var ofFirst, ofDuplicate []string
	t.run(func(w *world) string {
		first, second := w.start(), w.start()
		first.deliver(e, fault{})
		second.deliver(e, fault{})
		ofFirst, ofDuplicate = first.steps, second.steps
		return "a duplicate on another instance"
	})
	for _, m := range []mishap{crash, failure, lostReply} {
		for i, step := range ofFirst {
			name := fmt.Sprintf("%s step %d (%s)", m, i+1, step)
			t.inSequence(name+", then a restart", func(w *world) { w.spoil(e, fault{m, i}, true) })
			if m != crash {
				t.inSequence(name, func(w *world) { w.spoil(e, fault{m, i}, false) })
			}
		}
		for i, step := range ofDuplicate {
			t.inSequence(fmt.Sprintf("%s step %d (%s) of a duplicate", m, i+1, step), func(w *world) {
				w.send(w.start(), e)
				if w.forgetful {
					clear(w.provider.keys)
				}
				w.spoil(e, fault{m, i}, true)
			})
		}
	}
}

// spoil delivers the event with a fault, and again unless it was accepted. A duplicate follows.
func (w *world) spoil(e event, f fault, restart bool) {
	w.troubled = true
	p := w.start()
	accepted := p.deliver(e, f)
	if restart {
		p = w.start()
	}
	if !accepted {
		w.send(p, e)
	}
	w.expect(1)
	w.send(p, e)
	w.expect(1)
}

// inSequence runs a scenario. If the provider was given a key, it runs it again with the key expiring.
func (t *trial) inSequence(name string, scenario func(*world)) {
	keyed := false
	t.run(func(w *world) string {
		scenario(w)
		keyed = len(w.provider.keys) > 0
		return name
	})
	if keyed {
		t.run(func(w *world) string {
			w.forgetful = true
			scenario(w)
			return name + ", once the provider has forgotten its keys"
		})
	}
}
