package load

import (
	"bytes"
	"encoding/gob"

	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/writepath"
)

// storable are the results that have no encoding of their own. They are plain data.
type storable interface {
	listing | packageOutline | writepath.Analysis
}

func encode[T storable](value *T) []byte {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(value); err != nil {
		panic(err)
	}
	return data.Bytes()
}

func decode[T storable](data []byte, value *T) error {
	return gob.NewDecoder(bytes.NewReader(data)).Decode(value)
}

// recall returns a cached value, or nil.
func recall[T storable](c *cache.Cache, key cache.Key) *T {
	value := new(T)
	if data, ok := c.Get(key); !ok || decode(data, value) != nil {
		return nil
	}
	return value
}

type entry struct {
	key  cache.Key
	data []byte
}

// remember holds a result until commit.
func (p *program) remember(key cache.Key, data []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unsaved = append(p.unsaved, entry{key, data})
}

// commit caches the run's results, unless a file was saved meanwhile: they might then
// come from other contents than their keys say.
func (p *program) commit() {
	if p.cache != nil && len(p.unsaved) > 0 && p.digest() == p.analysisKey {
		forEach(p.unsaved, func(e entry) { p.cache.Put(e.key, e.data) })
		p.cache.Trim()
	}
}
