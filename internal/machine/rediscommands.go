package machine

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/term"
)

var redisStore = Store{Kind: KeyValue, Name: "Redis"}

// redisMeaning is what a command does, and how many of its arguments make the key.
type redisMeaning struct {
	does  catalog.Primitive
	width int
}

// redisCommands are by name in lower case, with no dot. Acknowledging, popping and trimming a queue are no effects.
var redisCommands = func() map[string]redisMeaning {
	all := map[string]redisMeaning{}
	for meaning, names := range map[redisMeaning]string{
		{catalog.Gets, 1}:       "get getex jsonget exists",
		{catalog.Gets, 2}:       "hget zscore zrank zrevrank sismember hexists getbit bfexists cfexists",
		{catalog.Claims, 1}:     "setnx msetnx",
		{catalog.Claims, 2}:     "sadd hsetnx bfadd cfaddnx",
		{catalog.Puts, 1}:       "set setex psetex getset mset setrange lset pfadd geoadd bfmadd bfinsert cfinsert",
		{catalog.Puts, 2}:       "hset hmset zadd jsonset setbit cfadd",
		{catalog.Increments, 1}: "incr incrby incrbyfloat decr decrby append hincrby hincrbyfloat zincrby linsert cmsincrby topkadd jsonnumincrby jsonarrappend",
		{catalog.Removes, 1}:    "del unlink getdel jsondel",
		{catalog.Removes, 2}:    "srem hdel zrem cfdel",
		{catalog.Expires, 1}:    "expire pexpire expireat pexpireat",
		{catalog.Effects, 1}:    "publish spublish xadd lpush rpush lpushx rpushx",
		{catalog.Clocks, 0}:     "time",
		{catalog.Harmless, 0}: `mget strlen getrange ttl pttl type keys scan dbsize hmget hgetall hkeys hvals hlen hscan smembers smismember scard srandmember sscan sinter sunion sdiff
			zcard zcount zrange zrevrange zrangebyscore zrevrangebyscore zrangebylex zmscore zscan llen lrange lindex lpos xlen xrange xrevrange xpending xinfo
			pfcount bitcount geopos geodist geosearch bfmexists bfreserve cfreserve cfcount ftsearch
			lpop rpop spop zpopmin zpopmax blpop brpop rpoplpush brpoplpush lmove blmove lrem ltrim zremrangebyscore zremrangebyrank zremrangebylex xread xreadgroup xack xdel xtrim xgroup xclaim xautoclaim
			persist touch ping echo auth select info config client script multi exec discard watch unwatch wait subscribe psubscribe`,
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = meaning
		}
	}
	return all
}()

// redisCommand is a command with the arguments after its name.
type redisCommand struct {
	name string
	args []*term.Term
}

// option returns the argument after a keyword such as NX or EX, or nil if the keyword is not among those from an index on.
func (r redisCommand) option(keyword string, from int) *term.Term {
	for i := from; i < len(r.args); i++ {
		if strings.EqualFold(r.args[i].Text, keyword) && r.args[i].Kind == term.String {
			return argument(r.args, i+1)
		}
	}
	return nil
}

// runRedis runs the command that words spell, and returns the operation that holds its error and its reply.
func (m *Machine) runRedis(c *call, words []*term.Term) *Op {
	name, known := argument(words, 0).Literal()
	if !known || name == "" {
		return m.unreadRedis(c, "a Redis command whose name is only known at run time")
	}
	command := redisCommand{strings.ToLower(strings.ReplaceAll(name, ".", "")), words[1:]}
	if strings.HasPrefix(command.name, "eval") {
		return m.runCountedScript(c, argument(words, 1), argument(words, 2), words[min(3, len(words)):])
	}
	switch meaning := redisCommands[command.name]; meaning.does {
	case "":
		return m.unreadRedis(c, "a Redis command "+strings.ToUpper(name)+", which may do anything")
	case catalog.Effects:
		op := m.newAction(&Action{Kind: catalog.Publish, What: "Redis message", Payload: tuple(command.args...), Known: true})
		op.outcome.err = m.choose(m.failsOf(op), m.of(term.Failure, op, ""), term.Nil)
		m.noteEffect(false)
		return op
	case catalog.Clocks:
		return m.replying(m.leaf(effectkeys.Clock, "the clock of Redis", nil))
	case catalog.Harmless:
		return m.replying(m.callTerm(c, 0, program.NoType, words))
	default:
		return m.accessRedis(command, meaning)
	}
}

// replying stands for a command that touches no key which a guard could rest on.
func (m *Machine) replying(reply *term.Term) *Op {
	op := m.emptyRead()
	op.outcome.reply = reply
	return op
}

func (m *Machine) unreadRedis(c *call, reason string) *Op {
	first := len(m.ops)
	m.unfollowed(c, reason)
	m.ops[first].Advice = ""
	return m.ops[first]
}

func addsMember(command string) bool { return hasPrefix(strings.ToLower(command), "sadd", "zadd") }

func (m *Machine) accessRedis(r redisCommand, meaning redisMeaning) *Op {
	args, name := r.args, r.name
	onlyNew := name == "set" && r.option("nx", 2) != nil || name == "zadd" && r.option("nx", 1) != nil
	switch {
	case len(args) < meaning.width:
		return m.replying(term.Nil)
	case name == "zadd":
		args = []*term.Term{args[0], args[len(args)-1], args[len(args)-2]}
	case name == "setex" || name == "psetex":
		args = []*term.Term{args[0], argument(args, 2)}
	case name == "incr" || name == "decr":
		args = []*term.Term{args[0], term.Number(1, term.Exact)}
	case meaning.does == catalog.Increments:
		args = []*term.Term{args[0], args[len(args)-1]}
	}
	if onlyNew {
		meaning.does = catalog.Claims
	}
	op := m.useKey(redisStore, meaning.does, term.Join(args[:meaning.width]...), append(slices.Clip(args), term.True)[meaning.width])
	r.setLifetime(op.Access)
	op.Access.Member = addsMember(name)
	found := m.logic.Holds(op.Access.Found)
	yesOrNo := func(yes logic.Cond) *term.Term {
		return m.choose(yes, term.Number(1, term.Exact), term.Number(0, term.Exact))
	}
	switch reply := &op.outcome.reply; {
	case strings.HasSuffix(name, "exists") || name == "sismember" || strings.HasSuffix(name, "bit"):
		*reply = yesOrNo(found)
	case meaning.does == catalog.Gets || strings.HasPrefix(name, "get") || name == "set" && r.option("get", 2) != nil:
		*reply = m.choose(found, m.of(term.Column, op, valueColumn), term.Nil)
	case name == "set" || strings.HasSuffix(name, "setex") || strings.HasSuffix(name, "mset") || name == "jsonset":
		*reply = m.choose(op.Access.Applies, term.Text("OK"), term.Nil)
	case meaning.does == catalog.Increments && strings.HasPrefix(name, "incr") && args[1].Num == 1:
		*reply = op.outcome.count
	case meaning.does == catalog.Increments:
		*reply = m.unknown("the new count")
	case meaning.does == catalog.Puts:
		*reply = yesOrNo(found.Not())
	default:
		*reply = yesOrNo(op.Access.Applies)
	}
	return op
}

// setLifetime reads how long the command keeps its key.
func (r redisCommand) setLifetime(a *Access) {
	count, unit := (*term.Term)(nil), time.Second
	switch r.name {
	case "expire", "setex":
		count = argument(r.args, 1)
	case "pexpire", "psetex":
		count, unit = argument(r.args, 1), time.Millisecond
	case "expireat", "pexpireat":
		a.Expires = true
	case "set":
		if count = r.option("ex", 2); count == nil {
			count, unit = r.option("px", 2), time.Millisecond
		}
		// An option that is only known at run time may be a lifetime.
		a.Expires = r.option("exat", 2) != nil || r.option("pxat", 2) != nil || slices.ContainsFunc(r.args[min(2, len(r.args)):], func(arg *term.Term) bool { return !arg.Constant() })
	}
	if count != nil {
		if a.Expires = true; numberIn(count).Kind == term.Int {
			a.TTL = time.Duration(numberIn(count).Num) * unit
		}
	}
}

// numberIn returns the integer that a constant text spells, and any other value as it is.
func numberIn(value *term.Term) *term.Term {
	if n, err := strconv.ParseInt(value.Text, 10, 64); err == nil && value.Kind == term.String {
		return term.Number(n, term.Exact)
	}
	return value
}
