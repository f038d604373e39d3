package machine

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// dynamoExpression reads a request's expressions, whether they are text or come from the SDK's builder.
// Both are spelled as SQL, which they are close to.
type dynamoExpression struct {
	*speller
	input *term.Term
}

// readDynamoUpdate models the UpdateBuilder, whose copies share their operations.
func (m *Machine) readDynamoUpdate(c *call) *term.Term {
	if c.recv == nil || c.recv.Kind == term.Zero {
		update := m.made(c)
		m.note(update, term.Nil, c)
		return update
	}
	return m.extend(c)
}

// built returns the builder that the expression in a field was made of, or nil if it is text.
func (x *dynamoExpression) built(field string) *term.Term {
	getter := stepOf(x.one(x.attribute(x.input, field)))
	if getter.Callee == nil || getter.Owner != "Expression" {
		return nil
	}
	part := term.Nil
	for _, l := range x.lineage(getter.recv) {
		if l.Name == "With"+getter.Name {
			x.depends(l.when)
			part = l.arg(0)
		}
	}
	return part
}

// parsed reads assignments and a filter.
func (x *dynamoExpression) parsed(sets, filter fragment) (all []Set, test *term.Term) {
	sql := joined(" ", plain("UPDATE item SET unused = 0"), clause(",", "", sets), clause("WHERE", "", filter))
	statements, err := parse(sql.text)
	if err != nil || len(statements) != 1 || strings.Contains(sql.text, sqlfacts.Hole) {
		x.lost()
		return nil, x.unknown(unreadFilter)
	}
	reader := &execution{Machine: x.Machine, args: sql.args, scopes: []scope{{&sqlfacts.Statement{}, nil}}}
	for _, set := range statements[0].Sets[1:] {
		if all = append(all, Set{set.Column, reader.value(set.Value)}); set.Value.Kind == sqlfacts.Opaque {
			x.lost()
		}
	}
	if statements[0].Where != nil {
		test = reader.value(statements[0].Where)
	}
	return all, test
}

// test reads a condition, or returns nil if the request has none.
func (x *dynamoExpression) test(field string) *term.Term {
	var filter fragment
	if builder := x.built(field); builder != nil {
		filter = x.operand(builder)
	} else {
		text := x.words(x.deref(x.attribute(x.input, field)))
		for _, form := range dynamoTests {
			text = form.pattern.ReplaceAllString(text, form.sql)
		}
		filter = x.resolved(text)
	}
	_, test := x.parsed(fragment{}, filter)
	return test
}

// dynamoTests spells functions as SQL. A set that contains a value is taken to equal it, as membersAsked has it.
var dynamoTests = []struct {
	pattern *regexp.Regexp
	sql     string
}{
	{regexp.MustCompile(`attribute_not_exists\s*\(([^()]+)\)`), "($1 IS NULL)"},
	{regexp.MustCompile(`attribute_exists\s*\(([^()]+)\)`), "($1 IS NOT NULL)"},
	{regexp.MustCompile(`contains\s*\(([^(),]+),([^()]+)\)`), "($1 = $2)"},
}

var (
	dynamoToken    = regexp.MustCompile(`:\w+|#?\w+(?:\.#?\w+|\[\d+\])*`)
	dynamoAlias    = regexp.MustCompile(`#\w+`)
	dynamoSection  = regexp.MustCompile(`(?i)(?:^|\s)(SET|ADD|REMOVE|DELETE)\s`)
	dynamoKeywords = map[string]string{"list_append": "append", "if_not_exists": "coalesce"}
)

// resolved puts names and values in the place of their aliases.
func (x *dynamoExpression) resolved(text string) (out fragment) {
	if text == "" {
		return out
	}
	values, _ := x.attributes(x.attribute(x.input, "ExpressionAttributeValues"))
	names, _ := x.attributes(x.attribute(x.input, "ExpressionAttributeNames"))
	find := func(sets []Set, name string) *term.Term {
		if at := slices.IndexFunc(sets, func(set Set) bool { return set.Column == name }); at >= 0 {
			return sets[at].Value
		}
		return x.unknown("the value of " + name)
	}
	out.text = dynamoToken.ReplaceAllStringFunc(text, func(token string) string {
		switch {
		case token[0] == ':':
			out.args = append(out.args, find(values, token))
			return "?"
		case strings.ContainsAny(token, "#.["):
			return `"` + dynamoAlias.ReplaceAllStringFunc(token, func(alias string) string { return x.words(find(names, alias)) }) + `"`
		}
		return cmp.Or(dynamoKeywords[token], token)
	})
	return out
}

// dynamoAction spells one action of an update as an assignment. Only SET has its own.
func dynamoAction(action string, name, value fragment) fragment {
	switch strings.ToUpper(action) {
	case "ADD":
		if len(value.args) == 1 && value.args[0].Text == setOf && !varies(value.args[0]) {
			return joined(" = ", name, applied("set_union", name, value))
		}
		value = joined(" + ", name, value)
	case "REMOVE":
		value = plain("NULL")
	case "DELETE":
		value = applied("without", name, value)
	}
	return joined(" = ", name, value)
}

// update reads the update expression. Test is the request's condition.
func (x *dynamoExpression) update(test *term.Term) []Set {
	var actions []fragment
	if builder := x.built("UpdateExpression"); builder != nil {
		steps := x.noted(builder)
		if len(steps) == 0 {
			x.lost()
		}
		for _, l := range steps {
			name, value := x.operand(l.arg(0)), x.operand(l.arg(1))
			actions = append(actions, dynamoAction(l.Name, name, x.optional(&draft{}, strings.Trim(name.text, `"`), value, l.when)))
		}
	} else {
		actions = x.writtenActions(x.words(x.deref(x.attribute(x.input, "UpdateExpression"))))
	}
	sets, _ := x.parsed(joined(", ", actions...), fragment{})
	for _, set := range sets {
		if set.Value.Text == "set_union" || set.Value.Text == "append" {
			sets = append(sets, membersAsked(test, set.Column, set.Value)...)
		}
	}
	return sets
}

func (x *dynamoExpression) writtenActions(update string) (actions []fragment) {
	sections := dynamoSection.FindAllStringSubmatchIndex(update, -1)
	if len(sections) == 0 || strings.TrimSpace(update[:sections[0][0]]) != "" {
		return []fragment{x.lost()}
	}
	for i, at := range sections {
		end := len(update)
		if i+1 < len(sections) {
			end = sections[i+1][0]
		}
		action, body := update[at[2]:at[3]], update[at[1]:end]
		if strings.EqualFold(action, "SET") {
			actions = append(actions, x.resolved(body))
			continue
		}
		for one := range strings.SplitSeq(body, ",") {
			name, value, _ := strings.Cut(strings.Join(strings.Fields(one), " "), " ")
			actions = append(actions, dynamoAction(action, x.resolved(name), x.resolved(value)))
		}
	}
	return actions
}

// dynamoOperators are the builder's functions and methods that stand between their operands.
var dynamoOperators = map[string]string{
	"Equal": "=", "NotEqual": "<>", "LessThan": "<", "LessThanEqual": "<=", "GreaterThan": ">", "GreaterThanEqual": ">=", "Contains": "=",
	"And": "AND", "Or": "OR", "Plus": "+", "Minus": "-",
}

// operand spells a name, a value or a condition of the SDK's builder.
func (x *dynamoExpression) operand(t *term.Term) fragment {
	t = x.one(t)
	l := stepOf(t)
	switch {
	case t.Kind == term.Zero:
		return fragment{}
	case !l.of("/expression"):
		return plain(sqlfacts.Hole)
	case l.Name == "Name" || l.Name == "NameNoDotSplit" || l.Name == "Key":
		return plain(`"` + x.words(l.arg(0)) + `"`)
	case strings.HasPrefix(l.Name, "Value"):
		return bound(x.unwrapped(l.arg(0)))
	}
	var parts []fragment
	if l.Owner != "" {
		parts = append(parts, x.operand(l.recv))
	}
	for i, t := range l.Sig.Params() {
		switch {
		case l.Sig.Variadic && i == l.Sig.Count-1:
			parts = append(parts, spellAll(x.variadic(l), x.operand)...)
		case isString(t) || t.IsAny():
			parts = append(parts, bound(l.arg(i)))
		default:
			parts = append(parts, x.operand(l.arg(i)))
		}
	}
	switch name := strings.TrimPrefix(l.Name, "Key"); {
	case dynamoOperators[name] != "":
		return bracketed(joined(" "+dynamoOperators[name]+" ", parts...))
	case name == "Not":
		return bracketed(clause("NOT", "", parts...))
	case name == "AttributeNotExists":
		return bracketed(joined(" ", parts[0], plain("IS NULL")))
	case name == "AttributeExists":
		return bracketed(joined(" ", parts[0], plain("IS NOT NULL")))
	case name == "In":
		return bracketed(compared(parts[0], "IN", joined(", ", parts[1:]...)))
	default:
		return applied(cmp.Or(dynamoKeywords[snakeCase(name)], "is_"+snakeCase(name)), parts...)
	}
}
