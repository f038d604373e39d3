// Package savefile writes the files that users keep.
package savefile

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/google/renameio/v2/maybe"
)

// Replace writes the file in one step, so that a failure leaves its old content.
func Replace(name string, content []byte) error {
	return failure(name, maybe.WriteFile(name, content, 0o666))
}

// Write is Replace, except that a link stays a link, and a device such as /dev/stdout a device.
func Write(name string, content []byte) error {
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return failure(name, os.WriteFile(name, content, 0o666))
	}
	return Replace(name, content)
}

// failure drops the outer error, which may name a temporary file.
func failure(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("writing %s: %w", name, cmp.Or(errors.Unwrap(err), err))
}
