package harness

import (
	"encoding/json"
	"net/http"
	"slices"
)

// provider is the outside service. A POST does its work each time, unless it repeats an
// Idempotency-Key that is still kept. A PUT makes its resource once. A GET finds work by its reference.
type provider struct {
	// done holds the reference of each piece of work, which may be empty.
	done      []string
	keys      map[string]bool
	resources map[string]bool
}

func newProvider() *provider {
	return &provider{keys: map[string]bool{}, resources: map[string]bool{}}
}

func (p *provider) effects() int { return len(p.done) + len(p.resources) }

func (p *provider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch r.Method {
	case http.MethodGet:
		if !slices.Contains(p.done, r.URL.Query().Get("reference")) {
			w.WriteHeader(http.StatusNotFound)
		}
	case http.MethodPut:
		p.resources[r.URL.Path] = true
	case http.MethodPost:
		var body struct{ Reference string }
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		if key := r.Header.Get("Idempotency-Key"); key != "" {
			if p.keys[key] {
				return
			}
			p.keys[key] = true
		}
		p.done = append(p.done, body.Reference)
	default:
		w.WriteHeader(http.StatusMethodNotAllowed)
	}
}
