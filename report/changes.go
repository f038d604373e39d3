package report

// Changes is what differs between two receipts.
type Changes struct {
	Old, Current  *Receipt
	New, Gone     []*Path
	Worse, Better []Change
	// Altered are the paths that are neither better nor worse, and whose guard or accepted risk changed.
	Altered []Change
}

// Change is one path in both receipts.
type Change struct{ Was, Now *Path }
