package machine

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/term"
)

var (
	luaComment = regexp.MustCompile(`(?m)^\s*--[^\[\n].*$`)
	// luaRead and luaWrite match the commands that the scripts which release or extend a lock are made of.
	luaRead  = regexp.MustCompile(`(?i)redis\.p?call\(\s*['"](?:get|exists|p?ttl)['"]\s*,\s*KEYS\[1\]\s*\)`)
	luaWrite = regexp.MustCompile(`(?i)(?:return\s+)?redis\.p?call\(\s*['"](del|unlink|p?expire)['"]\s*,\s*KEYS\[1\]\s*(?:,\s*(?:ARGV\[(\d+)\]|(\d+))\s*)?\)(?:[\s;]*return\s+1\b)?`)
	luaNo    = regexp.MustCompile(`return\s+0\b`)
	// luaOther matches what is left of a script that runs another command, or whose answer is not that of its write.
	luaOther = regexp.MustCompile(`\b(redis|server|return)\b`)
)

// readRedisScript models a constant Lua script whose one write deletes its first key or sets its lifetime.
func (m *Machine) readRedisScript(c *call) *term.Term {
	source := c.arg(c.param(isString))
	if c.Owner == "Script" {
		if source = c.recv; source.Kind == term.Call && source.Callee.Name == "NewScript" {
			source = source.Args[0]
		}
	}
	text, _ := source.Literal()
	text = luaComment.ReplaceAllString(text, "")
	writes := luaWrite.FindAllStringSubmatch(text, -1)
	for _, known := range []*regexp.Regexp{luaWrite, luaRead, luaNo} {
		text = known.ReplaceAllString(text, "")
	}
	keys := m.elements(c.arg(len(c.args) - 2))
	if len(writes) != 1 || len(keys) == 0 || luaOther.MatchString(text) {
		return m.opaque(c)
	}
	store, key, command := Store{Kind: KeyValue, Name: c.row.What}, term.Join(m.snapshot(keys[0])), strings.ToLower(writes[0][1])
	if !strings.HasSuffix(command, "expire") {
		return m.answer(m.accessKey(store, Delete, key, nil), c)
	}
	count, _ := strconv.ParseInt(writes[0][3], 10, 64)
	if at, _ := strconv.Atoi(writes[0][2]); at > 0 {
		if arg := argument(m.elements(c.arg(len(c.args)-1)), at-1).Unboxed(); arg.Kind == term.Int {
			count = arg.Num
		}
	}
	unit := time.Second
	if command == "pexpire" {
		unit = time.Millisecond
	}
	op := m.accessKey(store, Expire, key, nil)
	op.Access.Expires, op.Access.TTL = true, time.Duration(count)*unit
	return m.answer(op, c)
}
