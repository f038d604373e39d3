package sqlfacts

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type tree map[string]string

// find writes the tree to disk and lists its SQL files.
func (files tree) find(t *testing.T) (root string, found []string) {
	t.Helper()
	root = t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	found, err := FindMigrations(root)
	if err != nil {
		t.Fatal(err)
	}
	return root, found
}

func TestFindMigrations(t *testing.T) {
	root, got := tree{
		"go.mod": "", "b.sql": "", "a/1.SQL": "", "a/x.go": "", "vendor/v.sql": "", "web/node_modules/n.sql": "",
		"a/testdata/t.sql": "", ".git/g.sql": "", "tool/go.mod": "", "tool/db/m.sql": "",
	}.find(t)
	if want := []string{filepath.Join(root, "a/1.SQL"), filepath.Join(root, "b.sql")}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFindMigrationsFollowsLinksOnlyToFiles(t *testing.T) {
	root, _ := tree{"real/ddl": ""}.find(t)
	for link, target := range map[string]string{"file.sql": "real/ddl", "folder.sql": "real", "lost.sql": "absent"} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Skip(err)
		}
	}
	got, err := FindMigrations(root)
	if want := []string{filepath.Join(root, "file.sql"), filepath.Join(root, "lost.sql")}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}

func TestMigrate(t *testing.T) {
	const (
		create = uniqueTable + "\n"
		change = "ALTER TABLE t DROP CONSTRAINT t_a_key, ADD UNIQUE (b);\n"
		undo   = "DROP TABLE t;\n"
	)
	for tool, files := range map[string]tree{
		"golang-migrate":   {"9_a.up.sql": create, "10_b.up.sql": change, "10_b.down.sql": undo, "11_c.down.sql": undo},
		"folders":          {"9_a/up.sql": create, "10_b/up.sql": change, "11_c/down.sql": undo},
		"suffixes":         {"1_a_up.sql": create, "2_count_down.sql": change, "3_c_up.sql": "", "3_c_down.sql": undo},
		"goose":            {"1_a.sql": "-- +goose Up\n" + create + "-- +goose Down\n" + undo, "2_b.sql": "-- +goose Up\n" + change},
		"dbmate":           {"1_a.sql": "-- migrate:down\n" + undo + "-- migrate:up transaction:false\n" + create + change},
		"sql-migrate":      {"1-a.sql": "-- +migrate Up\n" + create + change + "-- +migrate Down\n" + undo},
		"tern":             {"001_a.sql": create + change + "---- create above / drop below ----\n" + undo},
		"atlas":            {"1_a.sql": "-- atlas:txtar\n\n-- migration.sql --\n" + create + change + "-- down.sql --\n" + undo},
		"flyway":           {"V1__a.sql": plainTable, "V1.9__b.sql": create, "V1_10__c.sql": "ALTER TABLE t DROP a", "U2__d.sql": undo, "R__e.sql": change},
		"dump":             {"schema.sql": create, "1_a.sql": change, "query.sql": "-- name: Get :one\nSELECT * FROM t WHERE a = sqlc.arg(a);"},
		"saved as UTF-16":  {"1_a.sql": "\xff\xfe" + strings.Join(strings.Split(create+change, ""), "\x00") + "\x00"},
		"saved on Windows": {"1_a.sql": strings.ReplaceAll("\uFEFF-- +goose Down\n"+undo+"-- +goose Up\n"+create+change+"-- +goose Down\n"+undo, "\n", "\r\n")},
	} {
		_, found := files.find(t)
		var s Schema
		if err := s.Migrate(found); err != nil {
			t.Fatal(err)
		}
		if got, want := renderKeys(&s, "t"), "t_b_key(b)"; got != want {
			t.Errorf("%s: got %s, want %s", tool, got, want)
		}
	}
}

func TestMigrateKeepsLineNumbers(t *testing.T) {
	_, found := tree{"1.sql": "-- migrate:down\nDROP TABLE t;\n-- migrate:up\n" + uniqueTable}.find(t)
	var s Schema
	if err := s.Migrate(found); err != nil {
		t.Fatal(err)
	}
	if table, _ := s.Table("t"); table.Keys[0].Pos.Short() != "1.sql:4" {
		t.Errorf("key is at %s, want 1.sql:4", table.Keys[0].Pos.Short())
	}
}

func TestMigrateRefusesFile(t *testing.T) {
	root, found := tree{"1.sql": uniqueTable, "2.sql": ""}.find(t)
	if err := os.Truncate(found[1], MaxFileSize+1); err != nil {
		t.Fatal(err)
	}
	for _, bad := range []string{found[1], filepath.Join(root, "missing.sql")} {
		var s Schema
		if err := s.Migrate([]string{found[0], bad}); err == nil || !strings.Contains(err.Error(), bad) {
			t.Errorf("got %v, want an error that names %s", err, bad)
		}
		if _, ok := s.Table("t"); ok {
			t.Errorf("the schema changed though %s was refused", bad)
		}
	}
}
