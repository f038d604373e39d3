package harness

import "errors"

// maxTries is how often the sender delivers an event, with nothing going wrong, before it gives up.
const maxTries = 3

// world is the state of one run: what outlives a process, and what the run has shown.
type world struct {
	subject   Subject
	db        *database
	provider  *provider
	processes []*process
	attempts  map[string]int
	// forgetful makes the provider drop its keys before each later delivery.
	forgetful bool
	// troubled is set once a fault or an overlap gives a ledger cause to doubt an outcome.
	troubled bool

	repeated, lost bool
	err            error
}

func newWorld(subject Subject, db *database) *world {
	db.show(nil)
	clear(db.locks)
	for _, t := range db.tables {
		db.run(t.clear)
		if t.seed != "" {
			db.run(t.seed)
		}
	}
	return &world{subject: subject, db: db, provider: newProvider(), attempts: map[string]int{}}
}

func (w *world) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *world) close() error {
	for _, p := range w.processes {
		w.fail(p.pool.Close())
	}
	return errors.Join(w.err, w.db.broken)
}

// send delivers the event as a webhook's sender does: again after each failure.
func (w *world) send(p *process, e event) {
	for range maxTries {
		if w.forgetful {
			clear(w.provider.keys)
		}
		if p.deliver(e, fault{}) {
			return
		}
	}
}

// expect counts the effects at a moment when the sender is done with that many distinct events.
// After trouble, an effect that waits for a person under a status of its own is not lost.
func (w *world) expect(events int) {
	effects, parked := w.provider.effects(), 0
	for _, t := range w.db.tables {
		if t.effects != "" {
			effects += w.db.count(t.effects)
		}
		if t.parked != "" && w.troubled {
			parked += w.db.count(t.parked)
		}
	}
	w.repeated = w.repeated || effects > events
	w.lost = w.lost || effects+parked < events
}
