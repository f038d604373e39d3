// Package yamlfile reads YAML that people edit: strictly, within limits, and with a file and line on every error.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"regexp"

	"gopkg.in/yaml.v3"
)

// Read decodes the file into the struct that into points to. An empty file leaves it as it is.
// Every value, at any depth, whose type has a method "Validate() error" must pass it.
func Read[T any](name string, maxSize int, into *T) error {
	data, err := Content(name, maxSize)
	if err != nil {
		return err
	}
	return Decode(name, data, into)
}

// Content returns the bytes of a file that is within its limit.
func Content(name string, maxSize int) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(maxSize)+1))
	if len(data) > maxSize {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", name, maxSize>>20)
	}
	return data, err
}

// Decode is Read for the content of a file.
func Decode[T any](name string, data []byte, into *T) error {
	err := decode(data, into)
	if err == nil {
		return nil
	}
	if at, ok := errors.AsType[*lineError](err); ok {
		return fmt.Errorf("%s:%d: %s", name, at.line, at.text)
	}
	line, text := splitLine(err)
	if line != "" {
		name += ":" + line
	}
	return fmt.Errorf("%s: %s", name, text)
}

func decode[T any](data []byte, into *T) error {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	var document, second yaml.Node
	if err := decoder.Decode(&document); err == io.EOF {
		return nil
	} else if err != nil {
		return err
	}
	if err := decoder.Decode(&second); err == nil {
		return errorAt(&second, "the file holds a second YAML document")
	} else if err != io.EOF {
		return err
	}
	root := document.Content[0]
	if err := checkSize(root); err != nil {
		return err
	}
	if isNull(root) {
		return nil
	}
	if err := check(root, reflect.TypeFor[T](), "the file"); err != nil {
		return err
	}
	return root.Decode(into)
}

type lineError struct {
	line int
	text string
}

func (e *lineError) Error() string { return e.text }

func errorAt(node *yaml.Node, format string, args ...any) error {
	return &lineError{node.Line, fmt.Sprintf(format, args...)}
}

var libraryError = regexp.MustCompile(`^(?:yaml: )?(?:unmarshal errors:\s+)?(?:line (\d+): )?(.*)`)

// splitLine takes apart an error of the YAML library, which has its line only in its text.
func splitLine(err error) (line, text string) {
	parts := libraryError.FindStringSubmatch(err.Error())
	return parts[1], parts[2]
}
