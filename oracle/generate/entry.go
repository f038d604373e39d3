package generate

import (
	"slices"
	"strings"
)

// keySource is statements that declare key, with what they need of the request and the handler.
type keySource struct{ code, header, eventField, field string }

var keyAxis = axis[keySource]{"key", []option[keySource]{
	{"event-id", 8, keySource{code: `key := evt.ID`}},
	{"order-id", 4, keySource{code: `key := evt.OrderID`}},
	{"prefixed", 4, keySource{code: `key := "order-paid:" + evt.OrderID`}},
	{"formatted", 4, keySource{code: `key := fmt.Sprintf("%s/%s", evt.AccountID, evt.OrderID)`}},
	{"hashed", 4, keySource{code: "sum := sha256.Sum256([]byte(evt.ID))\nkey := hex.EncodeToString(sum[:])"}},
	{"header", 4, keySource{code: `key := evt.MessageID`, eventField: "MessageID", header: "Webhook-Id"}},
	{"random", 1, keySource{code: `key := rand.Text()`}},
	{"salted", 1, keySource{code: `key := fmt.Sprintf("%s-%d", evt.ID, mathrand.Int64())`}},
	{"clock", 1, keySource{code: `key := evt.OrderID + ":" + strconv.FormatInt(time.Now().UnixNano(), 10)`}},
	{"counter", 1, keySource{code: `key := strconv.FormatInt(h.sequence.Add(1), 10)`, field: "sequence atomic.Int64"}},
	{"attempt", 1, keySource{code: `key := evt.ID + ":" + evt.Attempt`, eventField: "Attempt", header: "X-Delivery-Attempt"}},
	{"constant", 1, keySource{code: `key := "order-paid"`}},
}}

// front is a test that comes before any stored guard. It returns the body of handle, less its key.
type front func(w *writer) string

const (
	proceed = "return h.process(ctx, evt‹key›)"
	skip    = "return nil"
)

var frontAxis = axis[front]{"front", []option[front]{
	{"none", 24, func(*writer) string { return proceed }},
	{"flag-field", 1, skipWhen(is("evt.Replay"), "Replay bool `json:\"replay\"`", "")},
	{"flag-negated", 1, skipWhen(is("evt.Live").not(), "Live bool `json:\"live\"`", "")},
	{"flag-header", 1, skipWhen(is("evt.IsReplay"), "IsReplay bool `json:\"-\"`", `evt.IsReplay = r.Header.Get("X-Replay") == "true"`)},
	{"age-since", 1, skipWhen(condition{"time.Since(evt.CreatedAt) > time.Hour", "time.Since(evt.CreatedAt) <= time.Hour"}, createdAt, "")},
	{"age-before", 1, skipWhen(is("evt.CreatedAt.Before(time.Now().Add(-24 * time.Hour))"), createdAt, "")},
	{"memory-before", 1, func(w *writer) string { return w.inMap(lines(remember, proceed)) }},
	{"memory-after", 2, func(w *writer) string { return w.inMap(lines(ifFails(process, "return err"), remember, skip)) }},
	{"sync-map", 1, func(w *writer) string { return w.inSyncMap(proceed) }},
	{"sync-map-undone", 1, func(w *writer) string {
		return w.inSyncMap(lines(ifFails(process, "h.seen.Delete(key)", "return err"), skip))
	}},
}}

const (
	createdAt = "CreatedAt time.Time `json:\"created_at\"`"
	process   = "h.process(ctx, evt‹key›)"
	remember  = "h.seen[key] = true"
)

func skipWhen(c condition, eventField, decoding string) front {
	return func(w *writer) string {
		w.eventFields = append(w.eventFields, eventField)
		w.decoding = append(w.decoding, decoding)
		return w.branch(c, skip, proceed)
	}
}

func (w *writer) inMap(rest string) string {
	w.usesKey = true
	w.fields = append(w.fields, "mu sync.Mutex", "seen map[string]bool")
	w.wiring = append(w.wiring, "h.seen = map[string]bool{}")
	return lines("h.mu.Lock()", "defer h.mu.Unlock()", w.branch(is("h.seen[key]"), skip, rest))
}

func (w *writer) inSyncMap(rest string) string {
	w.usesKey = true
	w.fields = append(w.fields, "seen sync.Map")
	return lines("_, duplicate := h.seen.LoadOrStore(key, true)", w.branch(is("duplicate"), skip, rest))
}

func (w *writer) declareKey() string {
	if !w.usesKey {
		return ""
	}
	sources := keyAxis
	if w.keyIsOrder {
		sources = sources.only(func(k keySource) bool { return k.code == `key := evt.OrderID` })
	}
	source := sources.pick(w.chooser)
	w.fields = append(w.fields, source.field)
	if source.header != "" {
		w.eventFields = append(w.eventFields, source.eventField+" string `json:\"-\"`")
		w.decoding = append(w.decoding, "evt."+source.eventField+` = r.Header.Get("`+source.header+`")`)
	}
	return source.code
}

// assemble returns the code of the handler's package, and of the store package if it has one.
func (w *writer) assemble() (code, store string) {
	tests := frontAxis.pick(w.chooser)(w)
	handle := block("func (h *handler§) handle(ctx context.Context, evt ‹pkg›Event§) error", w.declareKey(), tests)
	operations := w.declareOperations()
	types := []string{
		block("type Event§ struct",
			"ID string `json:\"id\"`", "OrderID string `json:\"order_id\"`", "AccountID string `json:\"account_id\"`",
			"Amount int64 `json:\"amount\"`", lines(w.eventFields...)),
		block("type Querier§ interface",
			"ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)",
			"QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row"),
		block("type Provider§ struct", "Client *http.Client", "BaseURL string"),
	}
	entry := append([]string{
		block("type handler§ struct", "db *sql.DB", "api ‹pkg›Provider§", lines(w.fields...)),
		block("func Register§(mux *http.ServeMux, db *sql.DB, client *http.Client, baseURL string)",
			"h := &handler§{db: db, api: ‹pkg›Provider§{Client: client, BaseURL: baseURL}}",
			lines(w.wiring...),
			`mux.HandleFunc("POST /webhooks/h§", h.serve)`),
		block("func (h *handler§) serve(w http.ResponseWriter, r *http.Request)",
			"var evt ‹pkg›Event§",
			ifFails("json.NewDecoder(r.Body).Decode(&evt)", "http.Error(w, err.Error(), http.StatusBadRequest)", "return"),
			lines(w.decoding...),
			"err := h.handle(r.Context(), evt)",
			strings.TrimSuffix(w.branch(condition{"err != nil", "err == nil"},
				"http.Error(w, err.Error(), http.StatusInternalServerError)\nreturn",
				"w.WriteHeader(http.StatusNoContent)\nreturn"), "\nreturn")),
		handle,
	}, w.declarations...)
	if w.layout == inPackage {
		return strings.Join(entry, "\n\n"), strings.Join(slices.Concat(types, operations), "\n\n")
	}
	return strings.Join(slices.Concat(types, entry, operations), "\n\n"), ""
}
