package catalog

import (
	"errors"
	"fmt"
	"slices"
)

// Validate reports the first thing in the library that the engine could not use.
func (l Library) Validate() error {
	for class := range l.Errors {
		if !slices.Contains([]ErrorClass{Missing, Duplicate, Refusal, Driver}, class) {
			return fmt.Errorf("errors: %q is none of missing, duplicate, refusal and driver", class)
		}
	}
	for _, row := range l.Calls {
		if err := row.Validate(); err != nil {
			return err
		}
		for _, symbol := range row.Symbols {
			if _, err := parsePattern(l.Path, symbol); err != nil {
				return err
			}
		}
	}
	return nil
}

// Validate reports the first field of the row that is missing or has no meaning.
func (r Row) Validate() error {
	switch {
	case len(r.Symbols) == 0:
		return errors.New("a call needs symbols")
	case !slices.Contains(Primitives, r.Does):
		return fmt.Errorf("%s: does: %q is none of %v", r.Symbols[0], r.Does, Primitives)
	case (r.Does == Registers || r.Entry != "") && !slices.Contains(EntryKinds, r.Entry):
		return fmt.Errorf("%s: entry: %q is none of %v", r.Symbols[0], r.Entry, EntryKinds)
	case (r.Does == Effects || r.Effect != "") && !slices.Contains(EffectKinds, r.Effect):
		return fmt.Errorf("%s: effect: %q is none of %v", r.Symbols[0], r.Effect, EffectKinds)
	case r.Answers != "" && r.Answers != AnswersNew && r.Answers != AnswersPresent:
		return fmt.Errorf("%s: answers: %q is neither new nor present", r.Symbols[0], r.Answers)
	case (r.Does == Reads) != (r.Reader != ""):
		return fmt.Errorf("%s: a reader goes with does: model", r.Symbols[0])
	}
	return nil
}
