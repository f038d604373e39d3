package harness

import (
	"database/sql"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
)

// mishap is what goes wrong at a step.
type mishap string

const (
	crash     mishap = "crash before"
	failure   mishap = "failure of"
	lostReply mishap = "lost reply to"
)

// fault is a mishap at one step of a delivery, counted from zero. The zero fault is none.
type fault struct {
	mishap mishap
	step   int
}

var (
	errDead        = errors.New("the process has crashed")
	errUnavailable = errors.New("service unavailable")
)

// process is one instance of the handler, with its own memory and connections.
// A step is one statement, BEGIN, COMMIT or outside call, or the answer to the sender.
type process struct {
	world *world
	mux   *http.ServeMux
	pool  *sql.DB
	// Nothing that a dead process does, in deferred code or error handling, reaches the world.
	dead bool

	fault fault
	steps []string
	// pause hands control to the scheduler, which resumes it only while blocked reports false.
	pause func(blocked func() bool)
}

func (w *world) start() *process {
	p := &process{world: w, mux: http.NewServeMux()}
	p.pool = sql.OpenDB(connector{p})
	w.processes = append(w.processes, p)
	w.subject.Register(p.mux, p.pool, &http.Client{Transport: p}, "http://provider.test")
	return p
}

// await lets a rival run before a step that the rival could see, or be seen by.
func (p *process) await(blocked func() bool) {
	if p.pause != nil {
		p.pause(blocked)
	} else if !p.dead && blocked() {
		p.world.fail(errors.New("the handler waits for a lock that it holds"))
	}
}

func never() bool { return false }

func (p *process) step(name string, act func() error) error {
	if p.dead {
		return errDead
	}
	var befalls mishap
	if p.fault.step == len(p.steps) {
		befalls = p.fault.mishap
	}
	p.steps = append(p.steps, name)
	switch befalls {
	case crash:
		p.dead = true
		return errDead
	case failure:
		return errUnavailable
	case lostReply:
		_ = act()
		return os.ErrDeadlineExceeded
	}
	return act()
}

// RoundTrip carries the handler's outside calls to the provider.
func (p *process) RoundTrip(r *http.Request) (*http.Response, error) {
	p.await(never)
	reply := httptest.NewRecorder()
	err := p.step(r.Method+" "+r.URL.Path, func() error {
		p.world.provider.ServeHTTP(reply, r)
		return nil
	})
	if errors.Is(err, errUnavailable) {
		reply.WriteHeader(http.StatusServiceUnavailable)
	} else if err != nil {
		return nil, err
	}
	return reply.Result(), nil
}

// deliver posts the event once, and reports whether the sender saw it accepted.
func (p *process) deliver(e event, f fault) bool {
	p.world.attempts[e.ID]++
	request, err := e.request(p.world.subject.Route, p.world.attempts[e.ID])
	if err != nil {
		p.world.fail(err)
		return false
	}
	p.fault, p.steps = f, nil
	reply := httptest.NewRecorder()
	p.mux.ServeHTTP(reply, request)
	if reply.Code >= 400 && reply.Code < 500 {
		p.world.fail(errors.New("the handler refuses the event: " + reply.Body.String()))
	}
	return p.step("the answer", func() error { return nil }) == nil && reply.Code < 300
}
