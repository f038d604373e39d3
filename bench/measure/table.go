package main

import (
	"fmt"
	"io"
	"slices"
)

type row struct {
	state state
	tool  string
	sample
}

// writeTable gives each tool's figures, and their ratios to idemlint's in the same state.
func writeTable(w io.Writer, rows []row) {
	fmt.Fprintln(w, "| state | tool | wall | CPU | peak memory | wall ÷ idemlint's | memory ÷ idemlint's |")
	fmt.Fprintln(w, "| --- | --- | ---: | ---: | ---: | ---: | ---: |")
	for _, s := range states {
		own := slices.IndexFunc(rows, func(r row) bool { return r.state == s && r.tool == "idemlint" })
		for _, r := range rows {
			if r.state != s {
				continue
			}
			ratios := " | "
			if own >= 0 {
				ratios = fmt.Sprintf("%.2f | %.2f", r.wall.Seconds()/rows[own].wall.Seconds(), float64(r.bytes)/float64(rows[own].bytes))
			}
			fmt.Fprintf(w, "| %s | %s | %.2f s | %.2f s | %d MB | %s |\n", s, r.tool, r.wall.Seconds(), r.cpu.Seconds(), r.bytes/1e6, ratios)
		}
	}
}
