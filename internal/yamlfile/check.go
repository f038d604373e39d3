package yamlfile

import (
	"cmp"
	"encoding"
	"maps"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

const (
	// maxKeys bounds the library's search for repeated keys, which is quadratic.
	maxKeys = 2000
	// aliasAllowance is how many values aliases may add to a file.
	aliasAllowance = 50_000
)

// checkSize refuses a document that would cost far more to decode than its size suggests.
func checkSize(root *yaml.Node) error {
	budget := aliasAllowance
	var visit func(node, alias *yaml.Node) error
	visit = func(node, alias *yaml.Node) error {
		if alias != nil {
			if budget--; budget < 0 {
				return errorAt(alias, "aliases expand to more than %d values", aliasAllowance)
			}
		}
		if node.Kind == yaml.AliasNode {
			return visit(node.Alias, cmp.Or(alias, node))
		}
		if node.Kind == yaml.MappingNode && len(node.Content) > 2*maxKeys {
			return errorAt(node, "a mapping has more than %d keys", maxKeys)
		}
		for _, child := range node.Content {
			if err := visit(child, alias); err != nil {
				return err
			}
		}
		return nil
	}
	return visit(root, nil)
}

// check holds a node against the type that it will be decoded into, innermost values first, so
// that an error has the line of the smallest value at fault. key is what the message calls the node.
func check(node *yaml.Node, t reflect.Type, key string) error {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if isNull(node) {
		if k := t.Kind(); k == reflect.Map || k == reflect.Slice {
			return nil
		}
		return errorAt(node, "%s needs a value", key)
	}
	value := reflect.New(t).Interface()
	if _, isText := value.(encoding.TextUnmarshaler); isText {
		t = reflect.TypeFor[string]()
	}
	if err := checkShape(node, t, key); err != nil {
		return err
	}
	err := node.Decode(value)
	if validator, ok := value.(interface{ Validate() error }); ok && err == nil {
		err = validator.Validate()
	}
	if err != nil {
		_, text := splitLine(err)
		return errorAt(node, "%s: %s", key, text)
	}
	return nil
}

func checkShape(node *yaml.Node, t reflect.Type, key string) error {
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		if node.Kind != yaml.MappingNode {
			return errorAt(node, "%s must hold lines of the form key: value", key)
		}
		return checkMapping(node, t, key)
	case reflect.Slice:
		if node.Kind != yaml.SequenceNode {
			return errorAt(node, "%s must be a list", key)
		}
		for _, item := range node.Content {
			if err := check(item, t.Elem(), key); err != nil {
				return err
			}
		}
	case reflect.Bool:
		if node.Decode(new(bool)) != nil {
			return errorAt(node, "%s must be on or off", key)
		}
	case reflect.Int:
		if node.ShortTag() != "!!int" {
			return errorAt(node, "%s must be a whole number", key)
		}
	case reflect.String:
		if node.Kind != yaml.ScalarNode {
			return errorAt(node, "%s must be a single value", key)
		}
	}
	return nil
}

func checkMapping(node *yaml.Node, t reflect.Type, parent string) error {
	var fields map[string]reflect.Type
	if t.Kind() == reflect.Struct {
		fields = Fields(t)
	}
	seen := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], pair[1]
		if key.ShortTag() == "!!merge" {
			return errorAt(key, "merge keys (<<) are not supported; write the keys out")
		}
		if line, repeated := seen[key.Value]; repeated {
			return errorAt(key, "key %q is already set on line %d", key.Value, line)
		}
		seen[key.Value] = key.Line
		valueType, known := fields[key.Value]
		if t.Kind() == reflect.Map {
			if err := check(key, t.Key(), parent); err != nil {
				return err
			}
			valueType = t.Elem()
		} else if !known {
			return errorAt(key, "unknown key %q; the keys here are %s", key.Value, strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
		}
		if err := check(value, valueType, key.Value); err != nil {
			return err
		}
	}
	return nil
}

// Fields returns a struct's YAML keys and their types.
func Fields(t reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		switch {
		case strings.Contains(options, "inline"):
			maps.Copy(fields, Fields(field.Type))
		case field.IsExported() && name != "-":
			fields[cmp.Or(name, strings.ToLower(field.Name))] = field.Type
		}
	}
	return fields
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }
