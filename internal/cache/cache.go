// Package cache keeps results on disk under a digest of their inputs.
//
// It is only ever an optimisation: whatever goes wrong in it is a miss. Entries are written whole
// and renamed into place, so runs can share a cache without locks.
package cache

import (
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"os"
	"path/filepath"
	"time"
)

// Variable is the environment variable that names the cache's folder, or is "off".
const Variable = "IDEMLINT_CACHE"

// Cache is a folder of entries. A nil Cache holds nothing.
type Cache struct {
	dir  string
	tool func() (Key, error)
}

// Open returns the user's cache, or nil if it is off or there is no place for it.
func Open() *Cache {
	dir := os.Getenv(Variable)
	switch dir {
	case "off":
		return nil
	case "":
		base, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(base, "idemlint")
	}
	go Tool() // it takes a while, and the caller has keys to work out first
	// The folder may hold the user's own files, so entries, and trimming, keep to a subfolder.
	return &Cache{dir: filepath.Join(dir, "entries-v1"), tool: Tool}
}

// isUsable is false for a program that cannot tell its own entries from another version's.
func (c *Cache) isUsable() bool {
	if c == nil {
		return false
	}
	_, err := c.tool()
	return err == nil
}

func (c *Cache) file(key Key) string {
	tool, _ := c.tool()
	key = NewHasher().Keys(tool, key).Key()
	return filepath.Join(c.dir, hex.EncodeToString(key[:20]))
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// checksum covers the key, so that an entry under the wrong name counts as damaged.
func checksum(key Key, data []byte) uint32 {
	return crc32.Update(crc32.Checksum(key[:], castagnoli), castagnoli, data)
}

// Get returns what was put under key, if it is there and whole.
func (c *Cache) Get(key Key) ([]byte, bool) {
	if !c.isUsable() {
		return nil, false
	}
	name := c.file(key)
	entry, err := os.ReadFile(name)
	if err != nil || len(entry) < crc32.Size {
		return nil, false
	}
	data := entry[crc32.Size:]
	if binary.BigEndian.Uint32(entry) != checksum(key, data) {
		return nil, false
	}
	if !recent(name) {
		_ = os.Chtimes(name, time.Time{}, time.Now()) // at worst it is trimmed early
	}
	return data, true
}

// Put stores data under key, if it can.
func (c *Cache) Put(key Key, data []byte) {
	if !c.isUsable() || os.MkdirAll(c.dir, 0o777) != nil {
		return
	}
	f, err := os.CreateTemp(c.dir, "partial-")
	if err != nil {
		return
	}
	_, err = f.Write(append(binary.BigEndian.AppendUint32(nil, checksum(key, data)), data...))
	if f.Close() != nil || err != nil || os.Rename(f.Name(), c.file(key)) != nil {
		os.Remove(f.Name())
	}
}
