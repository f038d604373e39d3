package writepath

import (
	"slices"
	"strings"
	"testing"
)

// twoEvents is a webhook that loads a member's row, and handles "joined" and "left" as it is told.
func twoEvents(joined, left string) string {
	return service(0, handles(`
		var card, plan, token string
		db.QueryRow("SELECT card, plan, token FROM members WHERE id = $1", e.Account).Scan(&card, &plan, &token)
		switch e.Kind {
		case "joined":
			`+joined+`
		case "left":
			`+left+`
		}
		return nil`))
}

func sets(assignment string, values ...string) string {
	return `db.Exec("UPDATE members SET ` + assignment + ` WHERE id = $1", ` + strings.Join(append([]string{"e.Account"}, values...), ", ") + ")"
}

func TestWhatAnOlderEventCanUndo(t *testing.T) {
	for name, c := range map[string]struct {
		joined, left string
		want         Verdict
		reported     bool
	}{
		"a check that only fills a blank": {`if card != "" { return nil }; ` + sets("card = $2", "e.ID"), sets("card = ''"), IdempotentLooking, true},
		"a check of another column":       {`if plan == "staff" { return nil }; ` + sets("card = 'gold'"), sets("card = 'none'"), IdempotentLooking, true},
		"a check that refuses the older":  {`if card == "none" { return nil }; ` + sets("card = 'gold'"), sets("card = 'none'"), Idempotent, false},
		"a row that is restored":          {sets("deleted_at = NULL"), sets("deleted_at = now()"), IdempotentLooking, true},
		"two ways to work out one time":   {sets("ends = $2", "time.Now().Add(time.Hour)"), sets("ends = $2", "e.At"), IdempotentLooking, false},
		"the time of the last change":     {sets("updated_at = now()"), sets("updated_at = NULL"), Idempotent, false},
		"a token that is used up":         {sets("card = 'gold', token = $2", "rand.Text()"), sets("card = 'none', token = $2", "rand.Text()"), IdempotentLooking, false},
	} {
		t.Run(name, func(t *testing.T) {
			paths := Analyze(summarise(t, twoEvents(c.joined, c.left)), Options{}).Paths
			if len(paths) != 2 {
				t.Fatalf("there are %d paths, want one for each kind of event", len(paths))
			}
			for _, path := range paths {
				reported := slices.ContainsFunc(path.Faults, func(f Fault) bool { return f.Cause == Overwrites })
				if path.Verdict != c.want || reported != c.reported {
					t.Errorf("%s is %s with %v (%s), want %s", path.Effect.Pos.Short(), path.Verdict, path.Faults, path.SecondDelivery, c.want)
				}
			}
		})
	}
}
