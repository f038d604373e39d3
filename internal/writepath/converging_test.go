package writepath

import (
	"strings"
	"testing"
)

func TestWhatOnlyLooksAsIfItConverges(t *testing.T) {
	const (
		// detour takes a row's id through a list, where no condition ties it to the row.
		detour = `
			var id, status string
			db.QueryRow("SELECT id, status FROM members WHERE email = $1 AND status = 'leaving'", e.Account).Scan(&id, &status)
			FIRST
			db.Exec("DELETE FROM avatars WHERE member = $1", id)
			return nil`
		snapshot = `
			var generation int
			db.QueryRow("SELECT generation FROM pointers WHERE name = $1", e.Kind).Scan(&generation)
			db.Exec("INSERT INTO avatars (member) VALUES ($1) ON CONFLICT (member) DO NOTHING", generation+1)`
	)
	for name, c := range map[string]struct {
		body string
		want Verdict
	}{
		"a delete by a row's id":           {strings.Replace(detour, "FIRST", "", 1), Idempotent},
		"the same once that row has gone":  {strings.Replace(detour, "FIRST", `db.Exec("DELETE FROM members WHERE id = $1", id)`, 1), IdempotentLooking},
		"the same once old rows have gone": {strings.Replace(detour, "FIRST", `db.Exec("DELETE FROM members WHERE id = $1 AND seen < now()", id)`, 1), Idempotent},
		"the same once it is marked":       {strings.Replace(detour, "FIRST", `db.Exec("UPDATE members SET status = 'left' WHERE id = $1", id)`, 1), IdempotentLooking},
		"another delete once it is marked": {strings.NewReplacer("FIRST", `db.Exec("UPDATE members SET status = 'left' WHERE id = $1", id)`, `member = $1", id`, `member = $1", e.ID`).Replace(detour), IdempotentLooking},
		"the first once it is renamed":     {strings.Replace(detour, "FIRST", `db.Exec("UPDATE members SET name = '' WHERE id = $1", id)`, 1), Idempotent},
		"a delete left to a goroutine": {`db.Query("SELECT id FROM members WHERE team = $1", e.Kind)
			db.Exec("DELETE FROM members WHERE email = $1", e.Account)
			go func() { db.Exec("DELETE FROM avatars WHERE member = $1", e.ID) }()
			return nil`, IdempotentLooking},
		"a column set to the time":        {`db.Exec("UPDATE avatars SET seen = $1 WHERE member = $2", time.Now(), e.ID); return nil`, Idempotent},
		"a column set to a new token":     {`db.Exec("UPDATE avatars SET token = $1 WHERE member = $2", rand.Text(), e.ID); return nil`, IdempotentLooking},
		"a key from a counter that stays": {snapshot + "\nreturn nil", Idempotent},
		"a key from one that moves on":    {snapshot + `; db.Exec("UPDATE pointers SET generation = $1 WHERE name = $2", generation+1, e.Kind); return nil`, IdempotentLooking},
		"a value that is filled in once":  {`db.Exec("UPDATE avatars SET url = CASE WHEN url IS NOT NULL THEN url ELSE $1 END WHERE member = $2", e.Kind, e.ID); return nil`, Idempotent},
		"a flag that is toggled":          {`db.Exec("UPDATE avatars SET hidden = NOT hidden WHERE member = $1", e.ID); return nil`, Unguarded},
	} {
		t.Run(name, func(t *testing.T) {
			var got []Verdict
			for _, path := range Analyze(summarise(t, service(largeService, handles(c.body))), Options{}).Paths {
				if strings.Contains(path.Effect.What, "avatars") {
					got = append(got, path.Verdict)
				}
			}
			if len(got) != 1 || got[0] != c.want {
				t.Errorf("the verdicts are %v, want %s", got, c.want)
			}
		})
	}
}
