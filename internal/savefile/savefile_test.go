package savefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnErrorNamesOnlyTheFileThatWasAskedFor(t *testing.T) {
	name := filepath.Join(t.TempDir(), "absent", "receipt.md")
	err := Replace(name, nil)
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), name+":") || strings.Count(err.Error(), "receipt.md") != 1 {
		t.Errorf("the error is %v", err)
	}
}

func TestALinkStaysALink(t *testing.T) {
	dir := t.TempDir()
	link, target := filepath.Join(dir, "link"), filepath.Join(dir, "target")
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	if err := Write(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	if text, err := os.ReadFile(target); string(text) != "new" {
		t.Errorf("the target holds %q: %v", text, err)
	}
}
