package sandbox

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
)

// A Fault is a way in which a provider fails one request.
type Fault int

const (
	LoseRequest  Fault = iota + 1 // nothing is done, and the caller sees a timeout
	LoseResponse                  // the work is done, and the caller sees the same timeout
	FailLookup                    // the provider cannot say what it has done
)

// A Provider fakes a payment or mail API and counts what it really did.
// POST does the work, once for each Idempotency-Key if there is one.
// GET, with a key as the last path element, finds that work again.
type Provider struct {
	server *httptest.Server

	mu      sync.Mutex
	done    []work
	ids     map[string]string // by idempotency key
	pending map[Fault]bool
}

type work struct {
	OrderID  string `json:"order_id"`
	Template string `json:"template"` // of a mail; empty for a charge
}

func newProvider(path string) *Provider {
	p := &Provider{ids: map[string]string{}, pending: map[Fault]bool{}}
	mux := http.NewServeMux()
	mux.HandleFunc("POST "+path, p.create)
	mux.HandleFunc("GET "+path+"/{key}", p.find)
	p.server = httptest.NewServer(mux)
	return p
}

// URL is the provider's address.
func (p *Provider) URL() string { return p.server.URL }

// FailOnce makes the next request that can suffer the fault do so.
func (p *Provider) FailOnce(fault Fault) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.pending[fault] = true
}

func (p *Provider) count(want work) (n int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, w := range p.done {
		if w == want {
			n++
		}
	}
	return n
}

func (p *Provider) create(w http.ResponseWriter, r *http.Request) {
	var asked work
	if err := json.NewDecoder(r.Body).Decode(&asked); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.fails(w, LoseRequest) {
		return
	}
	key := r.Header.Get("Idempotency-Key")
	if _, known := p.ids[key]; key == "" || !known {
		p.done = append(p.done, asked)
		p.ids[key] = fmt.Sprint("ref-", len(p.done))
	}
	if !p.fails(w, LoseResponse) {
		json.NewEncoder(w).Encode(map[string]string{"id": p.ids[key]})
	}
}

func (p *Provider) find(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.fails(w, FailLookup) {
		return
	}
	id, known := p.ids[r.PathValue("key")]
	if !known {
		http.NotFound(w, r)
		return
	}
	json.NewEncoder(w).Encode(map[string]string{"id": id})
}

// fails answers with a timeout if the fault is pending, and uses it up.
func (p *Provider) fails(w http.ResponseWriter, fault Fault) bool {
	if !p.pending[fault] {
		return false
	}
	delete(p.pending, fault)
	w.WriteHeader(http.StatusGatewayTimeout)
	return true
}
