package sqlfacts

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/DataDog/go-sqllexer"
)

// scanner cuts text into tokens. sqllexer finds the end of strings, comments, dollar quotes and
// numbers. Names and operators are cut here, because it is made for obfuscation and runs them
// together: "a/b", "a!", "<?" and "?::" are one token each to it.
type scanner struct {
	src       string
	pos       int
	delimiter string // what ends a statement after the mysql client's DELIMITER command
	mysql     bool   // a backtick was seen
	ddl       bool   // double quotes hold a name even beside backticks, as in SQLite's dumps
	zeroBased bool   // ?0 was seen
	highest   int    // the highest parameter number so far
	named     map[string]int
}

func newScanner(text string) *scanner {
	return &scanner{src: strings.TrimPrefix(text, "\uFEFF")}
}

var (
	standardQuoting = sqllexer.WithDBMS(sqllexer.DBMSPostgres)
	mysqlQuoting    = sqllexer.WithDBMS(sqllexer.DBMSMySQL)
)

// longOperators lists an operator before any that it starts with.
var longOperators = []string{
	"->>", "#>>", "<=>", "!~*", "-|-", "::", ":=", "=>", "->", "#>", "#-", "@>", "<@", "@@", "@?",
	"<=", ">=", "<>", "!=", "==", "||", "&&", "<<", ">>", "~*", "!~",
}

// standalone holds the keywords that a Hole beside them does not turn into a name.
var standalone = wordSet(`select insert update delete from into set where and or values null true false
	nothing returning limit order on join not in for desc asc`)

func (s *scanner) next() token {
	s.skipBlank()
	start := s.pos
	t := s.cut(s.src[start:])
	t.offset = start
	return t
}

func (s *scanner) skipBlank() {
	for s.pos < len(s.src) {
		rest := s.src[s.pos:]
		switch c := rest[0]; {
		case c <= ' ':
			s.pos++
		case strings.HasPrefix(rest, "--"), c == '#' && s.hashStartsComment(), c == '\\' && s.atLineStart():
			s.restOfLine()
		case strings.HasPrefix(rest, "/*"):
			s.pos += len(sqllexer.New(rest).Scan().Value)
		default:
			return
		}
	}
}

func (s *scanner) restOfLine() string {
	line, _, _ := strings.Cut(s.src[s.pos:], "\n")
	s.pos += len(line)
	return line
}

func (s *scanner) previousByte() byte {
	before := strings.TrimRight(s.src[:s.pos], " \t")
	if before == "" {
		return '\n'
	}
	return before[len(before)-1]
}

func (s *scanner) atLineStart() bool { return s.previousByte() == '\n' }

// hashStartsComment tells MySQL's comment from Postgres's operators.
func (s *scanner) hashStartsComment() bool {
	return !strings.HasPrefix(s.src[s.pos:], "#>") && (s.mysql || strings.IndexByte("\n,(;", s.previousByte()) >= 0)
}

func (s *scanner) take(n int, kind tokenKind, text string) token {
	s.pos += n
	return token{kind: kind, text: text}
}

func (s *scanner) cut(rest string) token {
	switch {
	case rest == "":
		return token{}
	case s.delimiter != "" && strings.HasPrefix(rest, s.delimiter):
		return s.take(len(s.delimiter), endToken, "")
	}
	switch c := rest[0]; {
	case c == ';' && s.delimiter == "":
		return s.take(1, endToken, "")
	case c == '\'':
		return s.quotedString(rest, false)
	case c == '"' && s.mysql && !s.ddl:
		return s.quotedString(rest, true)
	case c == '"', c == '`':
		return s.quotedName(rest)
	case isDigit(c), c == '.' && len(rest) > 1 && isDigit(rest[1]):
		return s.number(rest)
	case c == '$':
		return s.dollar(rest)
	case c == '?':
		return s.question(rest)
	case (c == ':' || c == '@') && nameLength(rest[1:]) > 0 && (c == '@' || !isDigit(rest[1])):
		return s.namedParam(rest)
	case nameLength(rest) > 0:
		return s.word(rest)
	}
	for _, op := range longOperators {
		if op[0] == rest[0] && strings.HasPrefix(rest, op) {
			return s.take(len(op), symbolToken, op)
		}
	}
	return s.take(1, symbolToken, rest[:1])
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func digitsLength(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

func nameLength(text string) int {
	for i, r := range text {
		if r != '_' && r != '\uFFFC' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && (r != '$' || i == 0 || strings.HasPrefix(text[i:], "$$")) {
			return i
		}
	}
	return len(text)
}

func (s *scanner) word(rest string) token {
	n := nameLength(rest)
	if n == 1 && strings.HasPrefix(rest[1:], "'") && strings.IndexByte("eEnNxXbB", rest[0]) >= 0 {
		s.pos++
		return s.quotedString(rest[1:], rest[0] == 'e' || rest[0] == 'E')
	}
	text := strings.ToLower(rest[:n])
	if before, after, ok := strings.Cut(text, Hole); ok {
		switch {
		case strings.Trim(text, Hole) == "":
			return s.take(n, wordToken, Hole)
		case standalone[before]:
			return s.take(strings.Index(rest, Hole), wordToken, before)
		case before == "" && standalone[after]:
			return s.take(len(Hole), wordToken, Hole)
		}
	}
	return s.take(n, wordToken, text)
}

func (s *scanner) number(rest string) token {
	n := 1 + digitsLength(rest[1:])
	if rest[0] != '.' && n < len(rest) && strings.IndexByte(".eExXbBoO_", rest[n]) >= 0 {
		n = max(n, len(sqllexer.New(rest).Scan().Value))
	}
	return s.take(n, numberToken, rest[:n])
}

func (s *scanner) quotedString(rest string, backslashes bool) token {
	t := sqllexer.New(rest, standardQuoting).Scan()
	if !backslashes && strings.HasSuffix(t.Value, `\'`) && t.Value != `'\'` {
		// Either the string ends in a backslash or MySQL escapes a quote: what follows tells which.
		backslashes = s.mysql || nameLength(rest[len(t.Value):]) > 0
	}
	if backslashes || s.mysql && t.Value != `'\'` {
		t = sqllexer.New(rest, mysqlQuoting).Scan()
	}
	if t.Type != sqllexer.STRING {
		return s.take(len(t.Value), brokenToken, "")
	}
	return s.take(len(t.Value), stringToken, strings.ReplaceAll(t.Value[1:len(t.Value)-1], "''", "'"))
}

func (s *scanner) quotedName(rest string) token {
	s.mysql = s.mysql || rest[0] == '`'
	name, _, closed := strings.Cut(rest[1:], rest[:1])
	if !closed {
		return s.take(len(rest), brokenToken, "")
	}
	return s.take(len(name)+2, quotedToken, strings.ToLower(name))
}

func (s *scanner) dollar(rest string) token {
	if n := digitsLength(rest[1:]); n > 0 {
		return s.numberedParam(rest[:1+n], 0)
	}
	if strings.HasPrefix(rest[1:], Hole) {
		return s.param(1+len(Hole), s.highest+1)
	}
	switch t := sqllexer.New(rest, standardQuoting).Scan(); t.Type {
	case sqllexer.DOLLAR_QUOTED_STRING, sqllexer.DOLLAR_QUOTED_FUNCTION:
		tag := strings.IndexByte(rest[1:], '$') + 2
		return s.take(len(t.Value), stringToken, t.Value[tag:len(t.Value)-tag])
	case sqllexer.INCOMPLETE_STRING:
		return s.take(len(t.Value), brokenToken, "")
	}
	if nameLength(rest[1:]) > 0 {
		return s.namedParam(rest)
	}
	return s.take(1, symbolToken, "$")
}

// question tells a parameter from Postgres's JSON operators, which query builders write as "??".
func (s *scanner) question(rest string) token {
	if n := digitsLength(rest[1:]); n > 0 {
		if s.zeroBased = s.zeroBased || rest[1] == '0'; s.zeroBased {
			return s.numberedParam(rest[:1+n], 1)
		}
		return s.numberedParam(rest[:1+n], 0)
	}
	switch after := strings.TrimLeft(rest[1:], " "); {
	case strings.HasPrefix(rest, "??|"), strings.HasPrefix(rest, "??&"):
		return s.take(3, symbolToken, rest[1:3])
	case strings.HasPrefix(rest, "??"):
		return s.take(2, symbolToken, "?")
	case strings.HasPrefix(rest, "?|") && !strings.HasPrefix(rest, "?||"), strings.HasPrefix(rest, "?&"):
		return s.take(2, symbolToken, rest[:2])
	case after != "" && strings.IndexByte("'$?", after[0]) >= 0:
		return s.take(1, symbolToken, "?")
	}
	return s.param(1, s.highest+1)
}

func (s *scanner) numberedParam(text string, shift int) token {
	n, err := strconv.ParseUint(text[1:], 10, 16)
	if err != nil || int(n)+shift == 0 {
		return s.take(len(text), brokenToken, "")
	}
	return s.param(len(text), int(n)+shift)
}

func (s *scanner) param(length, number int) token {
	s.highest = max(s.highest, number)
	s.pos += length
	return token{kind: paramToken, index: number - 1}
}

// namedParam numbers names by first appearance, except @p1, which holds its own number.
func (s *scanner) namedParam(rest string) token {
	name := rest[1 : 1+nameLength(rest[1:])]
	if strings.EqualFold(rest[:2], "@p") && len(name) > 1 && digitsLength(name[1:]) == len(name)-1 {
		s.pos++
		t := s.numberedParam(name, 0)
		t.text = name
		return t
	}
	index, seen := s.named[name]
	if !seen {
		if s.named == nil {
			s.named = map[string]int{}
		}
		index = len(s.named)
		s.named[name] = index
	}
	s.pos += 1 + len(name)
	return token{kind: paramToken, text: name, index: index}
}
