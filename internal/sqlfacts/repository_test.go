package sqlfacts

import (
	"path/filepath"
	"strings"
	"testing"
)

// Each file that is to be found for the module apps/orders holds "wanted".
func TestFindSharedMigrations(t *testing.T) {
	const wanted = "wanted"
	for name, files := range map[string]tree{
		"no repository":               {"migrations/1.sql": ""},
		"a repository of its own":     {".git/HEAD": "", "apps/orders/.git": "", "migrations/1.sql": ""},
		"above the repository":        {"apps/.git": "", "go.work": "", "migrations/1.sql": "", "apps/db/1.sql": wanted},
		"a workspace":                 {"go.work": "", "migrations/1.sql": wanted},
		"a workspace in a repository": {".git": "", "apps/go.work": "", "migrations/1.sql": wanted},
		"inside another module":       {".git": "", "go.mod": "", "migrations/1.sql": "", "apps/db/1.sql": ""},
		"another module":              {".git": "", "db/go.mod": "", "db/migrations/1.sql": ""},
		"loose files":                 {".git": "", "schema.sql": wanted, "report.sql": ""},
		"a folder for each version":   {".git": "", "migrations/7_keys/up.sql": wanted, "db/01-billing/init.sql": ""},
		"too deep":                    {".git": "", "infra/docker/db/init/1.sql": wanted, "infra/docker/db/init/sql/1.sql": ""},
		"named for a service": {
			".git": "", "migrations/orders/1.sql": wanted, "orders-db/1.sql": wanted, "apps/orders/db/1.sql": "",
			"migrations/billing/1.sql": "", "billing-db/1.sql": "", "apps/billing/migrations/1.sql": "", "orders/db/1.sql": "",
		},
	} {
		files["apps/orders/go.mod"] = ""
		root, _ := files.find(t)
		for _, path := range FindSharedMigrations(filepath.Join(root, "apps", "orders")) {
			file := filepath.ToSlash(strings.TrimPrefix(path, root)[1:])
			if files[file] != wanted {
				t.Errorf("%s: %s is found, or found twice", name, file)
			}
			delete(files, file)
		}
		for file, text := range files {
			if text == wanted {
				t.Errorf("%s: %s is not found", name, file)
			}
		}
	}
}
