package machine

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

func (m *Machine) clock() *term.Term { return m.leaf(effectkeys.Clock, "the database's clock", nil) }

func (m *Machine) readDynamo(c *call) *term.Term {
	input := m.snapshot(link{args: c.data()}.arg(0))
	verb := strings.TrimSuffix(strings.TrimSuffix(c.Name, "WithContext"), "Item")
	if verb != "TransactWriteItems" {
		op := m.dynamoItem(verb, input)
		m.settleDynamo(op, m.mayFail(op))
		return m.answer(op, c)
	}
	tx := m.record(Begins)
	fails := m.mayFail(tx)
	err := term.Nil
	for _, item := range m.elements(m.field(input, "TransactItems")) {
		for _, verb := range []string{"Put", "Update", "Delete", "ConditionCheck"} {
			if part := m.field(item, verb); part.Kind != term.Zero {
				op := m.dynamoItem(verb, part)
				op.Tx, op.Fails = tx, tx.Fails
				m.settleDynamo(op, fails)
				err = m.choose(m.isNil(err), op.outcome.err, err)
			}
		}
	}
	m.under(m.isNil(err), func() { m.record(Commits).Tx = tx })
	tx.outcome.err = err
	return m.answer(tx, c)
}

// settleDynamo makes a condition that does not hold an error, as DynamoDB does.
func (m *Machine) settleDynamo(op *Op, fails logic.Cond) {
	m.settle(op, fails, logic.True)
	if a := op.Access; a.Handled {
		refused := m.logic.And(fails.Not(), a.Applies.Not())
		op.outcome.err = m.choose(refused, m.of(term.Failure, op, string(catalog.Duplicate)), op.outcome.err)
	}
}

// attributes lists an item's attributes without the wrappers that give their types.
func (m *Machine) attributes(item *term.Term) []Set {
	if item.Kind == term.Encoded {
		return m.columnsOf(item.Args[0])
	}
	sets := m.columnsOf(item)
	for i, set := range sets {
		if wrapper := set.Value.Unboxed(); wrapper.Kind == term.Struct && len(wrapper.Names) == 1 {
			sets[i].Value = wrapper.Args[1]
		}
	}
	return sets
}

var (
	dynamoName     = regexp.MustCompile(`#\w+`)
	dynamoAbsent   = regexp.MustCompile(`attribute_not_exists\s*\(\s*([\w.]+)\s*\)`)
	dynamoPresent  = regexp.MustCompile(`attribute_exists\s*\(\s*([\w.]+)\s*\)`)
	dynamoSection  = regexp.MustCompile(`(?i)\b(SET|ADD|REMOVE|DELETE)\s`)
	dynamoAddition = regexp.MustCompile(`([\w.]+)\s+(:\w+)`)
	dynamoKeys     = catalog.Phrases{"id $", "key $", "^ pk $", "^ sk $"}
	dynamoExpiries = catalog.Phrases{"ttl", "expir*"}
)

// dynamoItem records one item's operation. Its expressions are close enough to SQL to be read as that.
func (m *Machine) dynamoItem(verb string, input *term.Term) *Op {
	expression := func(field string) string {
		return dynamoName.ReplaceAllStringFunc(m.words(m.field(input, field)), func(alias string) string {
			return m.words(cmp.Or(term.PartNamed(m.field(input, "ExpressionAttributeNames"), alias), term.Text(alias[1:])))
		})
	}
	var names []string
	var values []*term.Term
	for _, set := range m.attributes(m.field(input, "ExpressionAttributeValues")) {
		names, values = append(names, strings.TrimPrefix(set.Column, ":")), append(values, set.Value)
	}
	condition := expression("ConditionExpression")
	table := m.field(input, "TableName")
	a := &Access{Store: Store{Kind: Documents, Name: cmp.Or(strings.Trim(m.words(table), sqlfacts.Hole), table.Label())}, Handled: condition != ""}
	op := m.access(a)
	reader := &execution{Machine: m, args: []*term.Term{term.WithFields(term.Nil, names, values)}, scopes: []scope{{&sqlfacts.Statement{}, op}}}
	text := "UPDATE item SET " + dynamoAssignments(expression("UpdateExpression"))
	if condition != "" {
		text += " WHERE " + dynamoPresent.ReplaceAllString(dynamoAbsent.ReplaceAllString(condition, "$1 IS NULL"), "$1 IS NOT NULL")
	}
	var test *term.Term
	if statements, err := parse(text); err == nil && len(statements) == 1 {
		for _, set := range statements[0].Sets[1:] {
			a.Sets, a.Vague = append(a.Sets, Set{set.Column, reader.value(set.Value)}), a.Vague || set.Value.Kind == sqlfacts.Opaque
		}
		if statements[0].Where != nil {
			test = reader.value(statements[0].Where)
		}
	}
	a.Vague = a.Vague || strings.Contains(text, sqlfacts.Hole)
	var key *term.Term
	for _, set := range m.attributes(m.field(input, "Key")) {
		key = both(key, operator(sqlfacts.OpEqual, stored(set.Column), set.Value))
	}
	switch verb {
	case "Put":
		m.dynamoPut(a, m.attributes(m.field(input, "Item")), condition, test)
	case "Update":
		a.Verb, a.Where = Update, both(key, test)
	case "Delete":
		a.Verb, a.Where = Delete, both(key, test)
	default:
		a.Where = both(key, test)
	}
	return op
}

// dynamoPut replaces an item. The table's key is not in the code: it is what the condition asks
// to be absent, or else the attributes that are named as keys are.
func (m *Machine) dynamoPut(a *Access, item []Set, condition string, test *term.Term) {
	a.Verb, a.Sets, a.Vague = Insert, item, a.Vague || len(item) == 0
	var key []string
	absent := dynamoAbsent.FindStringSubmatch(condition)
	for _, set := range item {
		composite := strings.EqualFold(set.Column, "pk") || strings.EqualFold(set.Column, "sk")
		if absent != nil && (term.SameName(set.Column, absent[1]) || composite) || absent == nil && dynamoKeys.In(set.Column) {
			key = append(key, set.Column)
		}
		if dynamoExpiries.In(set.Column) {
			a.TTL, a.Expires = Offset(set.Value), true
		}
	}
	if len(key) == 0 && len(item) > 0 {
		key = []string{item[0].Column}
	}
	if a.Model = keyedBy(key...); absent == nil || strings.Contains(strings.ToUpper(condition), " OR ") {
		a.Conflict = &Conflict{Target: key, Sets: item, Where: test, Implied: absent == nil}
	}
}

// dynamoAssignments spells an update expression as a SET list, after one assignment that keeps the list from being empty.
func dynamoAssignments(update string) string {
	out := "unused = 0"
	sections := dynamoSection.FindAllStringSubmatchIndex(update, -1)
	for i, at := range sections {
		end := len(update)
		if i+1 < len(sections) {
			end = sections[i+1][0]
		}
		switch body := update[at[1]:end]; strings.ToUpper(update[at[2]:at[3]]) {
		case "SET":
			out += ", " + strings.ReplaceAll(body, "list_append", "append")
		case "ADD":
			out += ", " + dynamoAddition.ReplaceAllString(body, "$1 = $1 + $2")
		}
	}
	if len(sections) == 0 && update != "" {
		out += ", " + sqlfacts.Hole
	}
	return out
}
