package receipt_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/receipt"
	"github.com/idemlint/idemlint/report"
)

func TestIdentify(t *testing.T) {
	root := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(root))
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	dir := filepath.Join(root, "billing")
	put := func(name, content string) {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	git := func(args ...string) {
		args = append([]string{"-C", root, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)
		if out, err := exec.Command("git", args...).CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v\n%s", args, err, out)
		}
	}
	identify := func() report.Provenance {
		return receipt.Identify(t.Context(), dir, &config.Config{Root: root}, nil, "v1")
	}
	put("go.mod", "module example.com/shop\n")
	put("billing/a.go", "package billing\n")
	if p := identify(); p.Module != "example.com/shop" || p.Revision != "" || p.ConfigDigest == "" {
		t.Errorf("outside git: %+v", p)
	}

	git("init")
	git("add", ".")
	git("commit", "-m", "Start")
	put("receipt.html", "")
	revision := identify().Revision
	for remote, want := range map[string]string{
		"https://me:secret@github.com/acme/shop.git": "https://github.com/acme/shop/blob/" + revision + "/billing/",
		"git@gitlab.com:acme/team/shop.git":          "https://gitlab.com/acme/team/shop/-/blob/" + revision + "/billing/",
		"https://git.example.com/shop":               "",
	} {
		git("config", "remote.origin.url", remote)
		if p := identify(); p.SourceURL != want || p.Modified || len(p.Revision) < 40 {
			t.Errorf("%s gives %+v, want the address %q", remote, p, want)
		}
	}

	git("config", "remote.origin.url", "https://github.com/acme/shop")
	put("db/migrations/1.sql", "")
	if p := identify(); !p.Modified || p.SourceURL != "" {
		t.Errorf("with a new migration: %+v", p)
	}
}
