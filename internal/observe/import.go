package observe

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/idemlint/idemlint/internal/savefile"
	"github.com/idemlint/idemlint/report"
)

// Taken says what an import did. Its String is the message for the user.
type Taken struct {
	Added, Updated, Unchanged int
	// Notes are about rows that deserve a second look.
	Notes []string
}

func (t Taken) String() string {
	var text strings.Builder
	for _, note := range t.Notes {
		text.WriteString(note + "\n")
	}
	if t.Added+t.Updated+t.Unchanged == 0 {
		return text.String() + "The worksheet holds no observations; nothing was changed.\n"
	}
	fmt.Fprintf(&text, "Observations: %d new, %d updated, %d unchanged.", t.Added, t.Updated, t.Unchanged)
	if t.Added+t.Updated > 0 {
		fmt.Fprintf(&text, " Stored in %s; commit that file.", FileName)
	}
	return text.String() + "\n"
}

// Import takes the observations of a CSV or XLSX worksheet into the observations file in root.
// current is the receipt of the code as it is now. After an error the file is as it was.
func Import(worksheet, root string, current *report.Receipt) (Taken, error) {
	rows, err := readWorksheet(worksheet)
	if err != nil {
		return Taken{}, refusal(worksheet, err)
	}
	store, err := Load(root)
	if err != nil {
		return Taken{}, err
	}
	taken, err := store.merge(rows, current)
	if err != nil {
		return Taken{}, refusal(worksheet, err)
	}
	if taken.Added+taken.Updated == 0 {
		return taken, nil
	}
	return taken, store.save(root)
}

func refusal(worksheet string, err error) error {
	return fmt.Errorf("%s: %w; nothing was changed", worksheet, err)
}

// save replaces the file in one step, so that an interrupted write leaves the old one.
func (s Store) save(root string) error {
	text := bytes.NewBufferString(heading)
	encoder := yaml.NewEncoder(text)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(storeFile{version, s}), encoder.Close()); err != nil {
		return err
	}
	return savefile.Replace(filepath.Join(root, FileName), text.Bytes())
}

// merger takes rows into a store.
type merger struct {
	store Store
	paths map[string]*report.Path
	taken Taken
}

func (s Store) merge(rows []row, current *report.Receipt) (Taken, error) {
	m := &merger{store: s, paths: map[string]*report.Path{}}
	for i := range current.Paths {
		m.paths[current.Paths[i].ID] = &current.Paths[i]
	}
	m.spellIDs(rows)
	filled, err := filledRows(rows)
	if err != nil {
		return Taken{}, err
	}
	if len(filled) > 0 && !slices.ContainsFunc(rows, func(r row) bool { return m.knows(r.id) }) {
		return Taken{}, fmt.Errorf("no path id in it, such as %q in %s, belongs to this code; is it another module's worksheet?", filled[0].id, filled[0].place)
	}
	for _, r := range filled {
		if err := m.take(r); err != nil {
			return Taken{}, fmt.Errorf("%s: %w", r.place, err)
		}
	}
	return m.taken, nil
}

// spellIDs gives ids that were typed in another letter case their own spelling.
func (m *merger) spellIDs(rows []row) {
	spelling := map[string]string{}
	for id := range m.store {
		spelling[strings.ToLower(id)] = id
	}
	for id := range m.paths {
		spelling[strings.ToLower(id)] = id
	}
	for i := range rows {
		rows[i].id = cmp.Or(spelling[strings.ToLower(rows[i].id)], rows[i].id)
	}
}

func (m *merger) knows(id string) bool {
	_, stored := m.store[id]
	return stored || m.paths[id] != nil
}

// filledRows returns the rows that someone filled in, one for each path.
func filledRows(rows []row) ([]row, error) {
	var filled []row
	first := map[string]row{}
	for _, r := range rows {
		switch other, repeated := first[r.id]; {
		case r.Statement == Statement{}:
		case r.id == "" && r.Text == "": // a signature below the table
		case r.id == "":
			return nil, fmt.Errorf("%s has an observation and no path id", r.place)
		case !repeated:
			first[r.id], filled = r, append(filled, r)
		case other.Statement != r.Statement:
			return nil, fmt.Errorf("%s and %s say different things about path %q", other.place, r.place, r.id)
		}
	}
	return filled, nil
}

func (m *merger) note(r row, text string) {
	m.taken.Notes = append(m.taken.Notes, fmt.Sprintf("%s, path %q: %s", r.place, r.id, text))
}

func (m *merger) take(r row) error {
	record, stored := m.store[r.id]
	if r.Text == "" && !stored {
		m.note(r, "skipped, since it has a name or a date and no observation")
		return nil
	}
	var err error
	if r.On, err = parseDay(r.On, record.days()); err != nil {
		return err
	}
	switch {
	case stored && r.addsNothingTo(record.Statement):
		m.taken.Unchanged++
		return nil
	case slices.ContainsFunc(record.Earlier, func(o Observation) bool { return r.Text != "" && r.addsNothingTo(o.Statement) }):
		m.note(r, "skipped, since a later observation has replaced this one; if it was made again, give it a new date")
		m.taken.Unchanged++
		return nil
	}

	path := m.paths[r.id]
	made := Observation{Statement: r.Statement, Guard: r.guard}
	switch {
	case path != nil:
		record.Path = describe(path.Entry.Name, path.Effect.What)
		made.Guard = cmp.Or(made.Guard, path.GuardID)
	case stored:
		made.Guard = cmp.Or(made.Guard, record.Guard)
	case !m.couldBeID(r.id):
		return fmt.Errorf("no write path has the id %q; copy it again from the receipt", r.id)
	default:
		record.Path = describe(r.handler, r.effect)
		m.note(r, "the code has no such path now; the observation is kept, and listed as one without a path")
	}
	if stored {
		made = record.succeededBy(made)
		record.Earlier = slices.Insert(record.Earlier, 0, record.Observation)
		m.taken.Updated++
	} else {
		m.taken.Added++
	}
	if path != nil && made.Guard != path.GuardID {
		m.note(r, "stale, since the guard has changed after it was observed")
	}
	record.Observation = made
	m.store[r.id] = record
	return nil
}

// couldBeID tells the id of a path that is gone from other text, such as an id that a spreadsheet has rounded.
func (m *merger) couldBeID(id string) bool {
	for known := range m.paths {
		if len(known) == len(id) {
			return !strings.ContainsAny(id, ".,+ ")
		}
	}
	return false
}

func describe(handler, effect string) string {
	return tidy(cmp.Or(handler, "unnamed handler") + " → " + cmp.Or(effect, "unnamed effect"))
}

// addsNothingTo reports whether every cell is blank or says what other says.
func (s Statement) addsNothingTo(other Statement) bool { return s.over(other) == other }

// over fills the blanks of s from other.
func (s Statement) over(other Statement) Statement {
	return Statement{Text: cmp.Or(s.Text, other.Text), By: cmp.Or(s.By, other.By), On: cmp.Or(s.On, other.On)}
}

// succeededBy returns what stands after next is taken in. New words do not inherit the old
// signature, and a mere change of name does not make a stale observation current.
func (o Observation) succeededBy(next Observation) Observation {
	if next.Text != "" && next.Text != o.Text {
		return next
	}
	next.Statement = next.over(o.Statement)
	if next.On == o.On {
		next.Guard = o.Guard
	}
	return next
}

func (r Record) days() []string {
	days := []string{r.On}
	for _, earlier := range r.Earlier {
		days = append(days, earlier.On)
	}
	return days
}
