package sqlfacts

import (
	"slices"
	"strings"
)

type tokenKind uint8

const (
	noToken     tokenKind = iota
	endToken              // ends a statement
	brokenToken           // an unclosed quote, or brackets nested too deeply
	wordToken
	quotedToken
	stringToken
	numberToken
	paramToken
	symbolToken
	parenGroup
	bracketGroup
	caseGroup
)

// A token is a word or symbol, or a whole bracketed group, so that a search for a keyword
// never looks inside a subquery.
type token struct {
	kind   tokenKind
	text   string
	offset int
	index  int // of a parameter
	inner  tokens
}

func (t token) is(text string) bool {
	return (t.kind == wordToken || t.kind == symbolToken) && t.text == text
}

func (t token) isAny(texts ...string) bool {
	return (t.kind == wordToken || t.kind == symbolToken) && slices.Contains(texts, t.text)
}

func (t token) isName() bool { return t.kind == wordToken || t.kind == quotedToken }

func (t token) isHole() bool { return t.is(Hole) }

// tokens is a run of tokens. Its pointer methods consume from the front.
type tokens []token

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

func (ts tokens) last() token { return ts.at(len(ts) - 1) }

func (ts tokens) startsWith(words ...string) bool {
	for i, word := range words {
		if !ts.at(i).is(word) {
			return false
		}
	}
	return true
}

// contains reports whether the words appear one after another.
func (ts tokens) contains(words ...string) bool {
	for i := range ts {
		if ts[i:].startsWith(words...) {
			return true
		}
	}
	return false
}

// index finds the first of the keywords that is no part of a qualified name, or returns len(ts).
func (ts tokens) index(keywords ...string) int {
	for i := range ts {
		if ts[i].isAny(keywords...) && !ts.at(i-1).is(".") && !ts.at(i+1).is(".") {
			return i
		}
	}
	return len(ts)
}

// list splits at commas.
func (ts tokens) list() []tokens {
	var items []tokens
	for len(ts) > 0 {
		items = append(items, ts.until(","))
		ts.pop()
	}
	return items
}

// names returns the last part of each name in a list.
func (ts tokens) names() []string {
	var names []string
	for _, item := range ts.list() {
		names = append(names, unqualified(item.name()))
	}
	return names
}

func (ts *tokens) pop() token {
	t := ts.at(0)
	ts.take(min(1, len(*ts)))
	return t
}

func (ts *tokens) take(n int) tokens {
	taken := (*ts)[:n]
	*ts = (*ts)[n:]
	return taken
}

func (ts *tokens) until(keywords ...string) tokens { return ts.take(ts.index(keywords...)) }

// accept consumes the words if they all come next.
func (ts *tokens) accept(words ...string) bool {
	ok := ts.startsWith(words...)
	if ok {
		ts.take(len(words))
	}
	return ok
}

// skip consumes any of the words, in any order.
func (ts *tokens) skip(words ...string) {
	for ts.at(0).isAny(words...) {
		ts.pop()
	}
}

func (ts *tokens) parens() (tokens, bool) {
	if ts.at(0).kind != parenGroup {
		return nil, false
	}
	return ts.pop().inner, true
}

// name consumes a name with its qualifiers. It returns "" if none comes next.
func (ts *tokens) name() string {
	name := ts.namePart()
	for parts := 1; name != "" && parts < 4 && ts.at(0).is(".") && ts.at(1).isName(); parts++ {
		ts.pop()
		name += "." + ts.namePart()
	}
	return name
}

func (ts *tokens) namePart() string {
	switch t := ts.at(0); {
	case t.isName():
		return ts.pop().text
	case t.kind == bracketGroup && len(t.inner) == 1 && t.inner[0].isName(): // SQLite's [name]
		return ts.pop().inner[0].text
	}
	return ""
}

func splitName(name string) (qualifier, base string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}

func unqualified(name string) string {
	_, base := splitName(name)
	return base
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
