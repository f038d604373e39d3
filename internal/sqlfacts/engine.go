package sqlfacts

import (
	"slices"
	"strings"
)

// Merging is what a ClickHouse table does with a second row that has the sorting key of another.
type Merging uint8

const (
	NoMergeTree Merging = iota // the table is of another engine or database
	KeepsBoth
	ReplacesLater // when the parts that hold the two are merged, which may be never
	MergesOtherwise
)

// engine reads what follows the columns of a ClickHouse table.
func (t *Table) engine(ts tokens) {
	ts.until("engine")
	ts.skip("engine", "=")
	kind, ok := strings.CutSuffix(ts.name(), "mergetree")
	if !ok {
		return
	}
	// ClickHouse's primary key is an index that takes duplicates.
	t.Keys = nil
	sorting := ts.keyAfter("order")
	switch {
	case kind == "" && !ts.contains("non_replicated_deduplication_window"):
		t.Merging = KeepsBoth
	case strings.HasSuffix(kind, "replacing") && sorting != nil:
		t.Merging, t.MergeKey = ReplacesLater, sorting
		for _, column := range ts.keyAfter("partition") {
			if !slices.Contains(t.MergeKey, column) {
				t.MergeKey = append(t.MergeKey, column)
			}
		}
	default:
		t.Merging = MergesOtherwise // it sums or collapses rows, or drops a repeated block
	}
}

// keyAfter returns the columns that ORDER BY or PARTITION BY reads.
func (ts tokens) keyAfter(clause string) []string {
	if ts.until(clause); !ts.accept(clause, "by") {
		return nil
	}
	key := ts.until("order", "partition", "primary", "sample", "ttl", "settings", "comment", "as")
	if len(key) == 1 && key[0].kind == parenGroup {
		key = key[0].inner
	}
	return indexColumns(key)
}
