package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	// An entry's modification time is its last use, to within clockGrain. Trimming is as frequent.
	clockGrain = time.Hour
	maxIdle    = 5 * 24 * time.Hour
	maxBytes   = 512 << 20
)

func recent(name string) bool {
	info, err := os.Stat(name)
	return err == nil && time.Since(info.ModTime()).Abs() < clockGrain
}

// Trim removes entries that have long been idle, and then the least recently used ones until the
// cache fits its size. It does nothing if it ran within the last hour.
func (c *Cache) Trim() {
	if c == nil {
		return
	}
	marker := filepath.Join(c.dir, "trimmed")
	if !recent(marker) && os.WriteFile(marker, []byte("\n"), 0o666) == nil {
		c.trimTo(maxBytes)
	}
}

func (c *Cache) trimTo(budget int64) {
	entries, _ := os.ReadDir(c.dir) // what cannot be listed cannot be trimmed
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, f := range files {
		if budget -= f.Size(); budget < 0 || time.Since(f.ModTime()) > maxIdle {
			os.Remove(filepath.Join(c.dir, f.Name()))
		}
	}
}
