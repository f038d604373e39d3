package catalog

import (
	"embed"
	"slices"
	"strings"
	"sync"
	"unicode"
)

//go:embed vocabulary.yaml
var vocabularyFile embed.FS

// Vocabulary holds the words by which programs and providers commonly name things.
type Vocabulary struct {
	Replay          Phrases `yaml:"replay"`
	Live            Phrases `yaml:"live"`
	ReplayScope     Phrases `yaml:"replay_scope"`
	Runner          Phrases `yaml:"runner"`
	Redrive         Phrases `yaml:"redrive"`
	Webhook         Phrases `yaml:"webhook"`
	Keys            Phrases `yaml:"keys"`
	EventIDs        Phrases `yaml:"event_ids"`
	References      Phrases `yaml:"references"`
	DeliveryHeaders Phrases `yaml:"delivery_headers"`
	Deadlines       Phrases `yaml:"deadlines"`
	MarkerTables    Phrases `yaml:"marker_tables"`
	LogTables       Phrases `yaml:"log_tables"`
	OutboxTables    Phrases `yaml:"outbox_tables"`
	JobTables       Phrases `yaml:"job_tables"`
	Bookkeeping     Phrases `yaml:"bookkeeping"`
	Marks           Phrases `yaml:"marks"`
	Projections     Phrases `yaml:"projections"`
	Attempts        Phrases `yaml:"attempts"`
	Kinds           Phrases `yaml:"kinds"`
	Reads           Phrases `yaml:"reads"`
	Sends           Phrases `yaml:"sends"`
	Converging      Phrases `yaml:"converging"`
	Quiet           Phrases `yaml:"quiet"`
	SettingTables   Phrases `yaml:"setting_tables"`
	Checkpoints     Phrases `yaml:"checkpoints"`
	ErrorReports    Phrases `yaml:"error_reports"`
	Doubles         Phrases `yaml:"doubles"`
	DuplicateCodes  Phrases `yaml:"duplicate_codes"`
	MissingCodes    Phrases `yaml:"missing_codes"`
	RefusalCodes    Phrases `yaml:"refusal_codes"`
	Subscribes      Phrases `yaml:"subscribes"`
	RegistersJobs   Phrases `yaml:"registers_jobs"`
	EventTypes      Phrases `yaml:"event_types"`
	// Endpoints classify a raw HTTP call by its URL; the first that matches counts.
	Endpoints []Endpoint `yaml:"endpoints"`
	// Senders are webhook providers that a header gives away.
	Senders []Source `yaml:"senders"`
}

// Endpoint is a host or path whose POSTs have a known kind. An empty Effect is a read or a log.
type Endpoint struct {
	Match    Phrases    `yaml:"match"`
	Effect   EffectKind `yaml:"effect"`
	What     string     `yaml:"what"`
	Lifetime Duration   `yaml:"lifetime"`
}

// Words returns the built-in vocabulary.
var Words = sync.OnceValue(func() *Vocabulary {
	v := &Vocabulary{}
	mustDecode("vocabulary.yaml", vocabularyFile, v)
	return v
})

// Phrases are runs of lower-case words. A word that ends in "*" matches any ending;
// "^" before a phrase ties it to the start of the name, and "$" after it to the end.
type Phrases []string

var spacedNames sync.Map

// In reports whether the name, split as Spaced does, holds one of the phrases.
func (p Phrases) In(name string) bool {
	known, ok := spacedNames.Load(name)
	if !ok {
		known, _ = spacedNames.LoadOrStore(name, "^ "+Spaced(name)+" $")
	}
	spaced := known.(string)
	return slices.ContainsFunc(p, func(phrase string) bool {
		stem, open := strings.CutSuffix(phrase, "*")
		for at := 0; ; at++ {
			i := strings.Index(spaced[at:], stem)
			if i < 0 {
				return false
			}
			at += i
			end := at + len(stem)
			if (at == 0 || spaced[at-1] == ' ') && (open || end == len(spaced) || spaced[end] == ' ') {
				return true
			}
		}
	})
}

// Spaced splits a name in any of the usual styles into lower-case words: "x-replayID" is "x replay id".
func Spaced(name string) string {
	var out strings.Builder
	letters := []rune(name)
	apart := false
	for i, r := range letters {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			apart = true
			continue
		}
		if i > 0 && unicode.IsUpper(r) {
			plural := i+2 == len(letters) && letters[i+1] == 's'
			apart = apart || !unicode.IsUpper(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1]) && !plural
		}
		if apart && out.Len() > 0 {
			out.WriteByte(' ')
		}
		apart = false
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// Fold reduces a field, column or header name to the form in which they are compared.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Sender returns the webhook provider that signs its events with a header, or nil.
func (v *Vocabulary) Sender(header string) *Source {
	for i, sender := range v.Senders {
		if slices.ContainsFunc(sender.Headers, func(name string) bool { return strings.EqualFold(name, header) }) {
			return &v.Senders[i]
		}
	}
	return nil
}
