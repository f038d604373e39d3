package sqlfacts

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileSize is the size in bytes of the largest file that Migrate reads.
const MaxFileSize = 64 << 20

// FindMigrations lists the .sql files under root, sorted. It leaves out vendor, node_modules,
// testdata, hidden folders and nested modules.
func FindMigrations(root string) ([]string, error) {
	var files []string
	var walk func(dir string) error
	walk = func(dir string) error {
		entries, err := os.ReadDir(dir)
		if errors.Is(err, fs.ErrPermission) && strings.HasPrefix(filepath.Base(dir), "_") {
			return nil // the go command passes over it too
		} else if err != nil {
			return fmt.Errorf("looking for SQL files: %w", err)
		}
		if dir != root && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" }) {
			return nil
		}
		for _, entry := range entries {
			switch name := entry.Name(); {
			case strings.HasPrefix(name, "."):
			case !entry.IsDir():
				if strings.EqualFold(filepath.Ext(name), ".sql") && !isSpecial(dir, entry) {
					files = append(files, filepath.Join(dir, name))
				}
			case name != "vendor" && name != "node_modules" && name != "testdata":
				if err := walk(filepath.Join(dir, name)); err != nil {
					return err
				}
			}
		}
		return nil
	}
	if err := walk(root); err != nil {
		return nil, err
	}
	slices.Sort(files)
	return files, nil
}

// isSpecial reports whether an entry is or leads to something other than a file, such as a pipe that
// a dump streams through. A broken link is not: Migrate reports it.
func isSpecial(dir string, entry fs.DirEntry) bool {
	if entry.Type().IsRegular() {
		return false
	}
	info, err := os.Stat(filepath.Join(dir, entry.Name()))
	return err == nil && !info.Mode().IsRegular()
}

// Migrate applies the up parts of the files, folder by folder, in the order of their versions.
// If a file cannot be read or is larger than MaxFileSize, the schema is left as it was.
func (s *Schema) Migrate(files []string) error {
	var steps []migration
	for _, file := range files {
		if step := newMigration(file); !step.undoes(files) {
			steps = append(steps, step)
		}
	}
	slices.SortFunc(steps, migration.compare)
	steps = slices.Compact(steps)
	for _, step := range steps {
		info, err := os.Stat(step.file)
		if err != nil {
			return fmt.Errorf("reading SQL: %w", err)
		}
		if info.Size() > MaxFileSize {
			return fmt.Errorf("%s is larger than the limit of %d MiB for a SQL file", step.file, MaxFileSize>>20)
		}
	}
	migrated := s.Clone()
	for _, step := range steps {
		text, err := os.ReadFile(step.file)
		if err == nil {
			text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
		}
		if err != nil {
			return fmt.Errorf("reading SQL: %w", err)
		}
		migrated.applyUpParts(step.file, string(text))
	}
	*s = *migrated
	return nil
}

var (
	// downFile matches 1_a.down.sql, 1_a.down.postgres.sql, down.sql and Flyway's U1__a.sql.
	downFile = regexp.MustCompile(`(^|\.)(down|undo|rollback)\.|^u\d[\d._]*__`)
	// versionPrefix matches 20240101_, 1- and Flyway's V1.2__.
	versionPrefix = regexp.MustCompile(`^(?:[vb](\d+(?:[._]\d+)*)__|v?(\d+(?:[._-]\d+)*))`)
	// direction matches the comments with which goose, sql-migrate, dbmate, tern and atlas divide a file.
	direction = regexp.MustCompile(`(?i)^--\s*(?:(?:\+goose\s+|\+migrate\s+|migrate:)(up|down)\b|-- create above / drop (below) ----|(down|migration)\.sql --)`)
)

// migration is a file and its place in the order.
type migration struct {
	file, folder, name string
	version            string
}

func newMigration(file string) migration {
	m := migration{file: file, folder: filepath.Dir(file), name: strings.ToLower(filepath.Base(file))}
	if match := versionPrefix.FindStringSubmatch(m.name); match != nil {
		m.version = match[1] + match[2]
	}
	return m
}

// undoes reports whether the whole file is a down migration. A name such as 2_count_down.sql
// is one only beside its 2_count_up.sql.
func (m migration) undoes(files []string) bool {
	if stem, ok := strings.CutSuffix(m.file, "down.sql"); ok && slices.Contains(files, stem+"up.sql") {
		return true
	}
	folder := filepath.Base(m.folder)
	return downFile.MatchString(m.name) || folder == "down" || folder == "revert"
}

// rank puts a file with no version, such as schema.sql, before the numbered ones: it is their
// starting point or their result, and either way a key that they drop must end up gone.
// Flyway's repeatable migrations come last.
func (m migration) rank() int {
	switch {
	case strings.HasPrefix(m.name, "r__"):
		return 2
	case m.version != "":
		return 1
	}
	return 0
}

func (m migration) compare(other migration) int {
	if m.folder != other.folder {
		return cmp.Or(compareNumerically(m.folder, other.folder), cmp.Compare(m.folder, other.folder))
	}
	return cmp.Or(
		cmp.Compare(m.rank(), other.rank()),
		compareNumerically(m.version, other.version),
		compareNumerically(m.name, other.name),
		cmp.Compare(m.file, other.file),
	)
}

// compareNumerically compares runs of digits by value, and takes "_" and "." for the same separator.
func compareNumerically(a, b string) int {
	for a != "" && b != "" {
		i, j := digitsLength(a), digitsLength(b)
		var order int
		if i > 0 && j > 0 {
			x, y := strings.TrimLeft(a[:i], "0"), strings.TrimLeft(b[:j], "0")
			order = cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
		} else {
			i, j = 1, 1
			order = cmp.Compare(strings.Replace(a[:1], "_", ".", 1), strings.Replace(b[:1], "_", ".", 1))
		}
		if order != 0 {
			return order
		}
		a, b = a[i:], b[j:]
	}
	return cmp.Compare(len(a), len(b))
}

func (s *Schema) applyUpParts(file, text string) {
	up, start, startLine := true, 0, 1
	offset, number := 0, 1
	for line := range strings.Lines(text) {
		if comment := strings.TrimSpace(line); strings.HasPrefix(comment, "--") {
			if match := direction.FindStringSubmatch(comment); match != nil {
				if up {
					s.Apply(file, text[start:offset], startLine)
				}
				up = strings.EqualFold(match[1], "up") || match[3] == "migration"
				start, startLine = offset, number
			}
		}
		offset += len(line)
		number++
	}
	if up {
		s.Apply(file, text[start:], startLine)
	}
}
