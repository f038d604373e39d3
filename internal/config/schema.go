package config

import (
	"encoding/json"
	"reflect"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/yamlfile"
)

// jsonSchema is the part of JSON Schema (draft 7) that the configuration needs.
type jsonSchema struct {
	Dialect     string                 `json:"$schema,omitempty"`
	Title       string                 `json:"title,omitempty"`
	Description string                 `json:"description,omitempty"`
	Type        string                 `json:"type,omitempty"`
	Enum        []any                  `json:"enum,omitempty"`
	Pattern     string                 `json:"pattern,omitempty"`
	Items       *jsonSchema            `json:"items,omitempty"`
	Required    []string               `json:"required,omitempty"`
	Keys        *jsonSchema            `json:"propertyNames,omitempty"`
	Properties  map[string]*jsonSchema `json:"properties,omitempty"`
	// Others is false, or the schema of the values under keys that Properties lacks.
	Others any `json:"additionalProperties,omitempty"`
}

// Schema returns the configuration's JSON Schema. It is made from the types that read the file.
func Schema() []byte {
	root := schemaOf(reflect.TypeFor[settings]())
	root.Dialect, root.Title = "http://json-schema.org/draft-07/schema#", FileName
	text, err := json.MarshalIndent(root, "", "  ")
	if err != nil {
		panic(err) // the schema holds nothing that JSON lacks
	}
	return append(text, '\n')
}

func schemaOf(t reflect.Type) *jsonSchema {
	switch t {
	case reflect.TypeFor[version]():
		return enum(1)
	case reflect.TypeFor[bool]():
		return enum[any](true, false, "on", "off")
	case reflect.TypeFor[ruleName]():
		return enum(RuleNames...)
	case reflect.TypeFor[catalog.Primitive]():
		return enum(catalog.Primitives...)
	case reflect.TypeFor[catalog.EntryKind]():
		return enum(catalog.EntryKinds...)
	case reflect.TypeFor[catalog.EffectKind]():
		return enum(catalog.EffectKinds...)
	case reflect.TypeFor[catalog.Answer]():
		return enum(catalog.AnswersNew, catalog.AnswersPresent)
	case reflect.TypeFor[catalog.ErrorClass]():
		return enum(catalog.Missing, catalog.Duplicate, catalog.Refusal, catalog.Driver)
	case reflect.TypeFor[catalog.Duration]():
		return &jsonSchema{Type: "string", Pattern: `^([0-9.]+(d|h|m|s|ms|us|ns))+$`}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.Int:
		return &jsonSchema{Type: "integer"}
	case reflect.Slice:
		return &jsonSchema{Type: "array", Items: schemaOf(t.Elem())}
	case reflect.Map:
		return &jsonSchema{Type: "object", Keys: schemaOf(t.Key()), Others: schemaOf(t.Elem())}
	case reflect.Struct:
		s := &jsonSchema{Type: "object", Properties: map[string]*jsonSchema{}, Others: false, Required: requiredKeys[t.Name()]}
		for key, field := range yamlfile.Fields(t) {
			s.Properties[key] = schemaOf(field)
			s.Properties[key].Description = descriptions[t.Name()+"."+key]
		}
		return s
	}
	return &jsonSchema{Type: "string"}
}

func enum[T any](values ...T) *jsonSchema {
	s := &jsonSchema{}
	for _, value := range values {
		s.Enum = append(s.Enum, value)
	}
	return s
}

var requiredKeys = map[string][]string{"manifest": {"runner"}, "Row": {"symbols", "does"}}

// descriptions are what an editor shows for a key, by Go type and key.
var descriptions = map[string]string{
	"settings.version":        "The version of this format.",
	"settings.rules":          "Rules to switch on or off. All are on by default.",
	"settings.exclude":        "Files and folders, as globs from the project's root, whose findings are not reported.",
	"settings.windows":        "For how long a second delivery can come, by entry name, label, source or kind: 3d, 36h.",
	"settings.replay_horizon": "How far back a replay can reach.",
	"settings.key_fields":     "Further fields and headers that providers deduplicate on.",
	"settings.first_party":    "Further modules whose code is followed.",
	"settings.replays":        "What each replay runner may do.",
	"settings.libraries":      "What calls do that idemlint does not know.",
	"manifest.runner":         "The runner's package path, the end of that path, or its function.",
	"manifest.allow":          "The consumers, as types or functions, whose irreversible effects the replay may reach.",
	"manifest.target":         "The table of the generation being built.",
	"manifest.live":           "The table of the live projection.",
	"Library.path":            "The import path that the symbols are in.",
	"Library.calls":           "What its calls do. The first row that matches counts.",
	"Library.errors":          "Sentinel errors, error types and predicates, by what they mean.",
	"Library.per_delivery":    "Fields, as Type.Field, whose value changes when a message is delivered again.",
	"Row.symbols":             "Func or Type.Method, where * matches any letters; ... for the whole library.",
	"Row.does":                "What the call does.",
	"Row.entry":               "The kind of entry that the call starts.",
	"Row.source":              "What delivers again, and for how long.",
	"Row.effect":              "The kind of effect that the call has.",
	"Row.what":                "What findings call the effect or the store.",
	"Row.converges":           "Doing it twice leaves what doing it once leaves.",
	"Row.key":                 "The fields, headers or options that the provider deduplicates on.",
	"Row.lifetime":            "How long the provider keeps a key.",
}
