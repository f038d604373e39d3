package generate

import "strings"

// effect is either a statement with its table, or an outside call.
type effect struct {
	table, before, statement, args string
	method, path                   string
}

func (e effect) outside() bool { return e.method != "" }

const (
	accounts      = "CREATE TABLE h§_accounts (id TEXT PRIMARY KEY, balance INTEGER NOT NULL);"
	wallets       = "CREATE TABLE h§_wallets (id TEXT PRIMARY KEY, balance INTEGER NOT NULL);"
	credits       = "CREATE TABLE h§_credits (id INTEGER PRIMARY KEY, order_id TEXT NOT NULL, amount INTEGER NOT NULL);"
	uniqueCredits = "CREATE TABLE h§_credits (id INTEGER PRIMARY KEY, order_id TEXT NOT NULL UNIQUE, amount INTEGER NOT NULL);"
	invoices      = "CREATE TABLE h§_invoices (order_id TEXT PRIMARY KEY, total INTEGER NOT NULL);"
	insertCredit  = "INSERT INTO h§_credits (order_id, amount) VALUES (?, ?)"
	creditArgs    = "evt.OrderID, evt.Amount"
	fail          = "return ‹zero›err"
)

var effectAxis = axis[effect]{"effect", []option[effect]{
	{"increment", 6, effect{table: accounts, statement: "UPDATE h§_accounts SET balance = balance + ? WHERE id = ?", args: "evt.Amount, evt.AccountID"}},
	{"read-add-write", 3, effect{
		table:     accounts,
		before:    lines("var balance int64", ifFails(queryRow("SELECT balance FROM h§_accounts WHERE id = ?", "evt.AccountID", "balance"), fail)),
		statement: "UPDATE h§_accounts SET balance = ? WHERE id = ?", args: "balance+evt.Amount, evt.AccountID",
	}},
	{"upsert-add", 3, effect{
		table:     wallets,
		statement: "INSERT INTO h§_wallets (id, balance) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET balance = h§_wallets.balance + excluded.balance",
		args:      "evt.AccountID, evt.Amount",
	}},
	{"insert", 4, effect{table: credits, statement: insertCredit, args: creditArgs}},
	{"unique-insert", 1, effect{table: uniqueCredits, statement: insertCredit + " ON CONFLICT DO NOTHING", args: creditArgs}},
	{"upsert", 1, effect{table: uniqueCredits, statement: insertCredit + " ON CONFLICT (order_id) DO UPDATE SET amount = excluded.amount", args: creditArgs}},
	{"set", 1, effect{table: invoices, statement: "UPDATE h§_invoices SET total = ? WHERE order_id = ?", args: "evt.Amount, evt.OrderID"}},
	{"payout", 6, effect{method: "Post", path: `"/v1/payouts"`}},
	{"sms", 4, effect{method: "Post", path: `"/sms"`}},
	{"post", 2, effect{method: "Post", path: `"/v1/shipments"`}},
	{"put", 1, effect{method: "Put", path: `"/v1/shipments/"+evt.OrderID`}},
}}

// providerKeyAxis holds the expression for the Idempotency-Key header.
var providerKeyAxis = axis[string]{"provider-key", []option[string]{
	{"none", 6, ""},
	{"guard-key", 3, `"h§:" + key`},
	{"order", 2, `"h§:" + evt.OrderID`},
	{"random", 1, "rand.Text()"},
}}

var retryAxis = axis[bool]{"retry", []option[bool]{{"none", 6, false}, {"loop", 1, true}}}

func execute(statement, args string) string {
	return "‹on›.ExecContext(ctx, `" + statement + "`, " + args + ")"
}

func mustExecute(statement, args string) string {
	return block("if _, err := "+execute(statement, args)+"; err != nil", fail)
}

func queryRow(statement, args, into string) string {
	return "‹on›.QueryRowContext(ctx, `" + statement + "`, " + args + ").Scan(&" + into + ")"
}

// perform returns the effect and what it works on, given the database handle at hand.
func (w *writer) perform(on handle) (operation, handle) {
	if w.performed.name == "" {
		w.performed = operation{name: "perform", outside: w.effect.outside(), params: ", evt ‹pkg›Event§", args: ", evt"}
		if w.effect.outside() {
			w.writeCall(&w.performed)
		} else {
			w.schema = append(w.schema, w.effect.table)
			w.effectText = w.effect.statement
			w.performed.body = lines(w.effect.before, mustExecute(w.effect.statement, w.effect.args))
		}
	}
	if w.effect.outside() {
		on = onProvider
	}
	return w.performed, on
}

func (w *writer) writeCall(o *operation) {
	fields := `"account": evt.AccountID, "amount": evt.Amount`
	if w.referenced {
		fields += `, "reference": key`
	}
	var token, header string
	if w.effect.method == "Post" {
		token = providerKeyAxis.pick(w.chooser)
	}
	if w.referenced || strings.HasSuffix(token, "key") {
		w.usesKey = true
		o.params, o.args = o.params+", key string", o.args+", key"
	}
	if token != "" {
		token, header = "token := "+token, `req.Header.Set("Idempotency-Key", token)`
	}
	w.effectText = "Client.Do(req)"
	request := lines(
		"req, err := http.NewRequestWithContext(ctx, http.Method"+w.effect.method+", ‹on›.BaseURL+"+w.effect.path+", bytes.NewReader(body))",
		block("if err != nil", fail),
		header)
	send := lines(request, "resp, err := ‹on›.Client.Do(req)", block("if err != nil", fail))
	if retryAxis.pick(w.chooser) {
		send = lines("var resp *http.Response", block("for attempt := 1; ; attempt++",
			request, "resp, err = ‹on›.Client.Do(req)", block("if err == nil", "break"), block("if attempt == 3", fail)))
	}
	o.body = lines(
		"body, err := json.Marshal(map[string]any{"+fields+"})",
		block("if err != nil", fail),
		token,
		send,
		"defer resp.Body.Close()",
		block("if resp.StatusCode >= 300", `return fmt.Errorf("provider answered %d", resp.StatusCode)`))
}
