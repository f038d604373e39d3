package harness

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"time"
)

const (
	account = "acct_1"
	amount  = 500
)

// event is what a webhook's sender posts. Both events of a run are for one account.
type event struct {
	ID        string    `json:"id"`
	OrderID   string    `json:"order_id"`
	AccountID string    `json:"account_id"`
	Amount    int       `json:"amount"`
	CreatedAt time.Time `json:"created_at"`
	Replay    bool      `json:"replay"`
	Live      bool      `json:"live"`
}

func newEvent(n int) event {
	return event{
		ID: fmt.Sprint("evt_", n), OrderID: fmt.Sprint("ord_", n), AccountID: account,
		Amount: amount, CreatedAt: time.Now(), Live: true,
	}
}

func (e event) replayed() event {
	e.Replay, e.Live = true, false
	return e
}

func (e event) request(route string, attempt int) (*http.Request, error) {
	body, err := json.Marshal(e)
	if err != nil {
		return nil, err
	}
	r, err := http.NewRequest(http.MethodPost, route, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	r.Header.Set("Webhook-Id", "msg_"+e.ID)
	r.Header.Set("X-Delivery-Attempt", strconv.Itoa(attempt))
	r.Header.Set("X-Replay", strconv.FormatBool(e.Replay))
	return r, nil
}

// table holds the statements with which the harness fills and reads one table. Each may be empty.
type table struct{ clear, seed, effects, parked string }

var tableName = regexp.MustCompile(`CREATE TABLE ([a-z0-9]+_(\w+))`)

// tablesOf knows a table by what follows the handler's prefix in its name.
func tablesOf(schema string) []table {
	var tables []table
	for _, match := range tableName.FindAllStringSubmatch(schema, -1) {
		name := match[1]
		t := table{clear: "DELETE FROM " + name}
		sum := fmt.Sprintf("SELECT coalesce(sum(balance), 0) / %d FROM %s", amount, name)
		switch match[2] {
		case "accounts":
			t.seed = fmt.Sprintf("INSERT INTO %s (id, balance) VALUES ('%s', 0)", name, account)
			t.effects = sum
		case "wallets":
			t.effects = sum
		case "credits":
			t.effects = "SELECT count(*) FROM " + name
		case "invoices":
			t.seed = "INSERT INTO " + name + " (order_id, total) VALUES ('ord_1', 0), ('ord_2', 0)"
			t.effects = "SELECT count(*) FROM " + name + " WHERE total > 0"
		case "orders":
			t.seed = "INSERT INTO " + name + " (id, status) VALUES ('ord_1', 'pending'), ('ord_2', 'pending')"
		case "ledger":
			t.parked = "SELECT count(*) FROM " + name + " WHERE status = 'needs_review'"
		}
		tables = append(tables, t)
	}
	return tables
}
