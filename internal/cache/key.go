package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"io"
	"os"
	"sync"
)

// Key names a result by everything that it was computed from.
type Key = [sha256.Size]byte

// Hasher builds a Key. The boundaries between its parts count.
type Hasher struct{ hash hash.Hash }

// NewHasher starts a key from the given parts, the first of which should say what is keyed.
func NewHasher(parts ...string) Hasher { return Hasher{sha256.New()}.Strings(parts...) }

// Strings adds text.
func (h Hasher) Strings(parts ...string) Hasher {
	var buf []byte
	for _, part := range parts {
		buf = append(binary.AppendUvarint(buf, uint64(len(part))), part...)
	}
	h.hash.Write(buf)
	return h
}

// Keys adds other keys.
func (h Hasher) Keys(keys ...Key) Hasher {
	for i := range keys {
		h.hash.Write(keys[i][:])
	}
	return h
}

var copyBuffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

// Files adds the names and contents of files. A file that cannot be read adds its error,
// which is left for whoever needs the contents to report.
func (h Hasher) Files(names ...string) Hasher {
	for _, name := range names {
		sum, err := fileKey(name)
		if h.Strings(name).Keys(sum); err != nil {
			h.Strings(err.Error())
		}
	}
	return h
}

// Key returns the key of all that was added.
func (h Hasher) Key() Key { return Key(h.hash.Sum(nil)) }

func fileKey(name string) (Key, error) {
	f, err := os.Open(name)
	if err != nil {
		return Key{}, err
	}
	defer f.Close()
	buf := copyBuffers.Get().(*[64 << 10]byte)
	defer copyBuffers.Put(buf)
	h := sha256.New()
	_, err = io.CopyBuffer(h, struct{ io.Reader }{f}, buf[:]) // File.WriteTo would ignore buf
	return Key(h.Sum(nil)), err
}

// Tool identifies the running program by its contents, so that a rebuilt one never reads old results.
var Tool = sync.OnceValues(func() (Key, error) {
	name, err := os.Executable()
	if err != nil {
		return Key{}, err
	}
	return fileKey(name)
})
