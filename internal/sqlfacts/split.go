package sqlfacts

import (
	"slices"
	"strings"
)

// maxDepth bounds the nesting of brackets and of expressions. What lies deeper is Opaque.
const maxDepth = 100

// first returns the first token of the next statement, or false at the end of the text.
func (s *scanner) first() (token, bool) {
	for {
		switch t := s.next(); {
		case t.is("delimiter"):
			if s.delimiter = strings.TrimSpace(s.restOfLine()); s.delimiter == ";" {
				s.delimiter = ""
			}
		case t.kind != endToken:
			return t, t.kind != noToken
		}
	}
}

// statement reads the rest of the statement that starts with t, nesting brackets and CASE ... END.
func (s *scanner) statement(t token) tokens {
	flat := make(tokens, 0, 32)
	var open []int // where in flat each unclosed group starts
	closeGroup := func() {
		at := open[len(open)-1]
		open = open[:len(open)-1]
		if len(open) < maxDepth {
			flat[at].inner = slices.Clone(flat[at+1:])
		} else {
			flat[at].kind = brokenToken
		}
		flat = flat[:at+1]
	}
	for ; t.kind != noToken && t.kind != endToken; t = s.next() {
		if len(open) > 0 && t.is(closers[flat[open[len(open)-1]].kind]) {
			closeGroup()
			continue
		}
		if kind := groupOpenedBy(t); kind != noToken && !flat.last().is(".") {
			t.kind = kind
			open = append(open, len(flat))
		}
		flat = append(flat, t)
		if len(open) == 0 && len(flat) < 12 && isRoutineHeader(flat) {
			s.skipRoutine()
			break
		}
	}
	for len(open) > 0 {
		closeGroup()
	}
	return flat
}

var closers = [...]string{parenGroup: ")", bracketGroup: "]", caseGroup: "end"}

func groupOpenedBy(t token) tokenKind {
	switch {
	case t.is("("):
		return parenGroup
	case t.is("["):
		return bracketGroup
	case t.is("case"):
		return caseGroup
	}
	return noToken
}

func isRoutineHeader(ts tokens) bool {
	return ts[0].is("create") && ts.last().isAny("function", "procedure", "trigger", "event") &&
		ts.index("table", "index", "view", "type", "schema", "sequence") == len(ts)
}

// skipRoutine passes over a function or trigger, whose BEGIN ... END body holds semicolons.
func (s *scanner) skipRoutine() {
	depth := 0
	var previous token
	for t := s.next(); t.kind != noToken; previous, t = t, s.next() {
		switch {
		case t.kind == endToken && (depth <= 0 || s.delimiter != ""):
			return
		case previous.is("."):
		case previous.is("end") && t.isAny("if", "loop", "while", "repeat"):
			depth++ // that END closed nothing that was counted
		case t.is("begin"), t.is("case") && !previous.is("end"):
			depth++
		case t.is("end"):
			depth--
		}
	}
}

// skipStatement passes over the statement that starts with t without keeping its tokens.
func (s *scanner) skipStatement(t token) {
	copies, hasRows := t.is("copy"), false
	for ; t.kind != noToken && t.kind != endToken; t = s.next() {
		hasRows = hasRows || copies && t.is("stdin")
	}
	if hasRows {
		rows, _, _ := strings.Cut(s.src[s.pos:], "\n\\.")
		s.pos += len(rows)
	}
}
