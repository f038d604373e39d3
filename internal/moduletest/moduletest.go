// Package moduletest lays out small Go projects for the tests of the drivers.
package moduletest

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
	"golang.org/x/tools/txtar"
)

// New unpacks a txtar archive into a fresh folder, and keeps the go command off the network.
func New(t testing.TB, archive string) string {
	t.Helper()
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOWORK", "")
	dir, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	Write(t, dir, archive)
	return dir
}

// Write adds the files of a txtar archive to dir, replacing any that exist.
func Write(t testing.TB, dir, archive string) {
	t.Helper()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		writeFile(t, filepath.Join(dir, file.Name), file.Data)
	}
}

// Publish makes the archive version v1.0.0 of a module, in a proxy and a module cache of the test's own.
// Call it after New.
func Publish(t testing.TB, path, archive string) {
	t.Helper()
	src, proxy := New(t, archive), t.TempDir()
	var zipped bytes.Buffer
	check(t, zip.CreateFromDir(&zipped, module.Version{Path: path, Version: "v1.0.0"}, src))
	mod, err := os.ReadFile(filepath.Join(src, "go.mod"))
	check(t, err)
	base := filepath.Join(proxy, path, "@v", "v1.0.0")
	writeFile(t, base+".zip", zipped.Bytes())
	writeFile(t, base+".mod", mod)
	writeFile(t, base+".info", []byte(`{"Version": "v1.0.0"}`))
	t.Setenv("GOPROXY", "file://"+filepath.ToSlash(proxy))
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOSUMDB", "off")
	t.Setenv("GOFLAGS", "-mod=mod -modcacherw")
}

func writeFile(t testing.TB, name string, data []byte) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(name), 0o777))
	check(t, os.WriteFile(name, data, 0o666))
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
