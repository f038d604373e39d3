package outline

import "strings"

// A lexer splits Go source just finely enough to find declarations and the names in them.
// It accepts any bytes; the parser, later, is the judge of syntax.
type lexer struct {
	src string
	// tok is the current token, which ends at pos. It is empty at the end of the input,
	// and ";" also where Go inserts a semicolon.
	tok string
	pos int
	// prev and beforePrev are the two tokens before tok.
	prev, beforePrev string
	// spaced is set where white space or a comment precedes tok.
	spaced bool
}

var wordByte = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= 0x80 || c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(byte(c))
	}
	return table
}()

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isName(tok string) bool { return tok != "" && wordByte[tok[0]] && !isDigit(tok[0]) }

// next moves to the next token and reports whether there is one.
func (l *lexer) next() bool {
	l.beforePrev, l.prev = l.prev, l.tok
	src, start := l.src, l.pos
	for start < len(src) {
		end := start + 1
		switch src[start] {
		case ' ', '\t', '\r':
			start = end
			continue
		case '/':
			end = commentEnd(src, start)
		}
		if src[start] != '\n' && end == start+1 {
			break
		}
		if strings.Contains(src[start:end], "\n") && endsStatement(l.prev) {
			l.tok, l.pos, l.spaced = ";", end, false
			return true
		}
		start = end
	}
	l.spaced = start > l.pos
	l.pos = tokenEnd(src, start)
	l.tok = src[start:l.pos]
	return l.tok != ""
}

// peek returns the token after the current one.
func (l lexer) peek() string {
	l.next()
	return l.tok
}

// selected reports whether the current token follows a dot.
func (l *lexer) selected() bool { return l.prev == "." }

func tokenEnd(src string, start int) int {
	if start == len(src) {
		return start
	}
	c, end := src[start], start+1
	switch {
	case wordByte[c]:
		for end < len(src) && (wordByte[src[end]] || src[end] == '.' && isDigit(c)) {
			end++
		}
	case c == '"' || c == '\'' || c == '`':
		return quoteEnd(src, start)
	case c == '.' && strings.HasPrefix(src[end:], ".."):
		end += 2
	case (c == '+' || c == '-') && end < len(src) && src[end] == c:
		end++
	}
	return end
}

func endsStatement(tok string) bool {
	switch tok {
	case ")", "]", "}", "++", "--":
		return true
	case "", "case", "chan", "const", "default", "defer", "else", "for", "func", "go", "goto", "if",
		"import", "interface", "map", "package", "range", "select", "struct", "switch", "type", "var":
		return false
	}
	c := tok[0]
	return wordByte[c] || c == '"' || c == '\'' || c == '`'
}

// commentEnd returns where the comment at the slash src[start] ends, or start+1 if it opens none.
func commentEnd(src string, start int) int {
	switch {
	case strings.HasPrefix(src[start:], "//"):
		return after(src, start+2, "\n")
	case strings.HasPrefix(src[start:], "/*"):
		return after(src, start+2, "*/")
	}
	return start + 1
}

func quoteEnd(src string, start int) int {
	quote := src[start]
	if quote == '`' {
		return after(src, start+1, "`")
	}
	for i := start + 1; i < len(src); i++ {
		switch src[i] {
		case '\\':
			i++
		case quote, '\n':
			return i + 1
		}
	}
	return len(src)
}

func after(src string, from int, closer string) int {
	if i := strings.Index(src[from:], closer); i >= 0 {
		return from + i + len(closer)
	}
	return len(src)
}

var matterInBlock = [256]bool{'{': true, '}': true, '/': true, '"': true, '\'': true, '`': true}

// skipBlock moves from an opening brace to its partner without making tokens.
func (l *lexer) skipBlock() {
	src, i := l.src, l.pos
	for depth := 1; depth > 0 && i < len(src); {
		if !matterInBlock[src[i]] {
			i++
			continue
		}
		switch src[i] {
		case '{':
			depth++
			i++
		case '}':
			depth--
			i++
		case '/':
			i = commentEnd(src, i)
		default:
			i = quoteEnd(src, i)
		}
	}
	l.beforePrev, l.prev, l.tok, l.pos = l.prev, "{", "}", i
}
