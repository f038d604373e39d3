package machine_test

import (
	"go/importer"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/writepath"
)

const severalPools = `package main
import ("os"; "example.net/kit"; "gorm.io/gorm")
type Order struct{ ID int; Number, Status string }
var db *gorm.DB
func open() *gorm.DB {
	if os.Getenv("POSTGRES") != "" { return gorm.Open("postgres") }
	if os.Getenv("MYSQL") != "" { return gorm.Open("mysql") }
	return gorm.Open("sqlite")
}
func main() {
	if db = open(); os.Getenv("DEBUG") != "" { db = db.Debug() }
	kit.New(kit.Config{}).Attach("paid", func(m kit.Message) error {
		var order Order
		if err := db.Where("number = ?", m.ID).First(&order).Error; err != nil { return err }
		GUARD
		order.Status = "paid"
		if err := db.Save(&order).Error; err != nil { return err }
		return db.Exec("UPDATE users SET credit = credit + 1 WHERE id = ?", m.ID).Error
	})
}`

func TestGORMHandleOfSeveralPools(t *testing.T) {
	c := checker{token.NewFileSet(), importer.Default()}
	for guard, want := range map[string]string{"": "unguarded", `if order.Status != "pending" { return nil }`: "idempotent-looking"} {
		paths := c.analyse(t, strings.Replace(severalPools, "GUARD", guard, 1)).Paths
		at := slices.IndexFunc(paths, func(p *writepath.Path) bool { return p.Effect.What == "increment of users.credit" })
		if at < 0 {
			t.Errorf("with the guard %q the increment has no path", guard)
		} else if got := string(paths[at].Verdict); got != want {
			t.Errorf("with the guard %q the increment is %s, want %s", guard, got, want)
		}
	}
}
