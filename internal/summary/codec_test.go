package summary_test

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"testing"

	"github.com/idemlint/idemlint/internal/summary"
)

func checkRoundTrip(t *testing.T, p *summary.Package) {
	t.Helper()
	decoded, err := summary.Decode(p.Encode())
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(decoded, p) {
		t.Error("the package changed when it was encoded and decoded")
	}
}

func TestEncodingIsDeterministic(t *testing.T) {
	first := lowerConstructs(t).Encode()
	for range 20 {
		if !bytes.Equal(lowerConstructs(t).Encode(), first) {
			t.Fatal("one source gave two encodings")
		}
	}
}

func TestDecodeRefusesDamage(t *testing.T) {
	data := lowerConstructs(t).Encode()
	for n := range len(data) {
		if _, err := summary.Decode(data[:n]); err == nil {
			t.Fatalf("accepted the first %d of %d bytes", n, len(data))
		}
	}
	for name, damaged := range map[string][]byte{
		"a byte too many":   append(data, 0),
		"a negative length": binary.AppendVarint(nil, -1),
		"a huge length":     binary.AppendVarint(nil, 1<<60),
		"an endless number": bytes.Repeat([]byte{0xff}, 20),
	} {
		if _, err := summary.Decode(damaged); err == nil {
			t.Errorf("accepted %s", name)
		}
	}
}

// Whatever Decode accepts, it reads without a panic and can write again.
func FuzzDecode(f *testing.F) {
	data := lowerConstructs(f).Encode()
	f.Add(data)
	for i := 0; i < len(data); i += 61 {
		flipped := bytes.Clone(data)
		flipped[i] ^= 0x55
		f.Add(flipped)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, err := summary.Decode(data); err == nil {
			for _, fn := range p.Funcs {
				fn.Body()
			}
			checkRoundTrip(t, p)
		}
	})
}
