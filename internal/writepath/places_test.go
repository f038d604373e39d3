package writepath

import (
	"slices"
	"testing"
)

func TestEntriesThatShareTheirWorkShareAFinding(t *testing.T) {
	const code = `
		func start() { http.HandleFunc("POST /webhooks/eu", func(w http.ResponseWriter, r *http.Request) { welcome(r.FormValue("account")) }) }
		func handle(e Event) error { return welcome(e.Account) }
		func welcome(account string) error {
			db.Exec("UPDATE members SET active = true WHERE id = $1", account)
			return mail(account)
		}`
	var places []string
	for _, fault := range faultsIn(t, service(largeService, code)) {
		places = append(places, fault.At.Func)
	}
	if want := []string{"main.welcome", "main.welcome"}; !slices.Equal(places, want) {
		t.Errorf("the faults are in %v, want %v", places, want)
	}
}

func TestAFindingStandsAtTheStatementAndNotInItsTimer(t *testing.T) {
	code := handles(`return credit(e)`) + `
		func credit(e Event) error { return run("UPDATE wallets SET cents = cents + $1", e.Cents) }
		func run(text string, args ...any) error { return timed(func() error { _, err := db.Exec(text, args...); return err }) }
		func timed(work func() error) error { return work() }`
	if faults := faultsIn(t, service(0, code)); len(faults) != 1 || faults[0].At.Func != "main.credit" {
		t.Errorf("the faults are %v, want one in main.credit", faults)
	}
}

func TestAFindingForSeveralProvidersNamesNone(t *testing.T) {
	code := handles(`return senders[e.Kind].send(e.Account)`) + `
		type sender interface{ send(to string) error }
		type (letters struct{}; texts struct{})
		func (letters) send(to string) error { return mail(to) }
		func (texts) send(to string) error { _, err := http.Post("https://gateway.example/sms", "", strings.NewReader(to)); return err }
		var senders = map[string]sender{"letter": letters{}, "text": texts{}}`
	faults := faultsIn(t, service(0, code))
	if len(faults) != 2 || faults[0].At != faults[1].At || faults[0].Subject != "notification" {
		t.Errorf("the faults are %v, want two at one place that speak of a notification", faults)
	}
}
