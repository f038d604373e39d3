package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

func newCache(t *testing.T) *Cache {
	t.Setenv(Variable, t.TempDir())
	return Open()
}

func key(name string) Key { return NewHasher(name).Key() }

func has(c *Cache, name string) bool {
	_, ok := c.Get(key(name))
	return ok
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestDamageIsAMiss(t *testing.T) {
	c := newCache(t)
	c.Put(key("a"), []byte("result"))
	if data, _ := c.Get(key("a")); string(data) != "result" {
		t.Fatalf("got %q", data)
	}
	whole, err := os.ReadFile(c.file(key("a")))
	must(t, err)
	for _, damaged := range [][]byte{nil, whole[:len(whole)-1], bytes.Replace(whole, []byte("result"), []byte("resuLt"), 1)} {
		if must(t, os.WriteFile(c.file(key("a")), damaged, 0o666)); has(c, "a") {
			t.Errorf("%q is served", damaged)
		}
	}
	if must(t, os.WriteFile(c.file(key("b")), whole, 0o666)); has(c, "b") {
		t.Error("another key's entry is served")
	}
}

func TestAnotherBuildOfTheToolSharesNothing(t *testing.T) {
	c := newCache(t)
	c.Put(key("a"), nil)
	rebuilt := func() (Key, error) { return key("rebuilt"), nil }
	if !has(c, "a") || has(&Cache{dir: c.dir, tool: rebuilt}, "a") {
		t.Error("entries are not tied to the tool")
	}
}

func TestACacheThatIsOffOrCannotBeWrittenHoldsNothing(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o666))
	for _, setting := range []string{"off", file} {
		t.Setenv(Variable, setting)
		c := Open()
		c.Put(key("a"), []byte("result"))
		if c.Trim(); has(c, "a") {
			t.Errorf("%s holds an entry", setting)
		}
	}
}

func TestConcurrentRunsSeeWholeEntries(t *testing.T) {
	c, want := newCache(t), bytes.Repeat([]byte("x"), 1<<18)
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() {
			for range 10 {
				c.Put(key("a"), want)
				if got, _ := c.Get(key("a")); !bytes.Equal(got, want) {
					t.Errorf("read %d bytes", len(got))
				}
			}
		})
	}
	runs.Wait()
}

func TestTrim(t *testing.T) {
	c := newCache(t)
	bystander := filepath.Join(os.Getenv(Variable), "notes.txt")
	must(t, os.WriteFile(bystander, nil, 0o666))
	must(t, os.Chtimes(bystander, time.Time{}, time.Now().Add(-2*maxIdle)))
	for name, idle := range map[string]time.Duration{"new": 0, "older": maxIdle / 2, "idle": 2 * maxIdle, "revived": 2 * maxIdle} {
		c.Put(key(name), make([]byte, 100))
		must(t, os.Chtimes(c.file(key(name)), time.Time{}, time.Now().Add(-idle)))
	}
	has(c, "revived")
	c.Trim()
	if _, err := os.Stat(c.file(key("older"))); err != nil || has(c, "idle") {
		t.Errorf("trimming by age: %v", err)
	}
	if c.trimTo(250); has(c, "older") || !has(c, "new") || !has(c, "revived") {
		t.Error("trimming by size does not take the least recently used")
	}
	_, err := os.Stat(bystander)
	must(t, err)
}

func TestKeysTellPartsApart(t *testing.T) {
	if NewHasher("ab", "c").Key() == NewHasher("a", "bc").Key() {
		t.Error("boundaries do not count")
	}
	name := filepath.Join(t.TempDir(), "file")
	missing := NewHasher().Files(name).Key()
	if must(t, os.WriteFile(name, nil, 0o666)); NewHasher().Files(name).Key() == missing {
		t.Error("an empty file equals a missing one")
	}
}
