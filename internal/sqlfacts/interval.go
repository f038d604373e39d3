package sqlfacts

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const day = 24 * time.Hour

// unitLength counts a month as 30 days and a year as 365. It is 0 for an unknown unit.
func unitLength(unit string) time.Duration {
	switch unit {
	case "us", "usec", "usecs", "microsecond", "microseconds":
		return time.Microsecond
	case "ms", "msec", "msecs", "millisecond", "milliseconds":
		return time.Millisecond
	case "s", "sec", "secs", "second", "seconds":
		return time.Second
	case "m", "min", "mins", "minute", "minutes":
		return time.Minute
	case "h", "hr", "hrs", "hour", "hours":
		return time.Hour
	case "d", "day", "days":
		return day
	case "w", "week", "weeks":
		return 7 * day
	case "mon", "mons", "month", "months":
		return 30 * day
	case "quarter":
		return 90 * day
	case "y", "yr", "yrs", "year", "years":
		return 365 * day
	}
	return 0
}

func interval(d time.Duration) *Expr { return &Expr{Kind: Interval, Duration: d} }

// intervalOf is Opaque for a length that a Duration cannot hold.
func intervalOf(nanoseconds float64) *Expr {
	if math.Abs(nanoseconds) < math.MaxInt64 {
		return interval(time.Duration(nanoseconds))
	}
	return opaque()
}

// intervalPart matches "01:30:00", or an amount and its unit.
var intervalPart = regexp.MustCompile(`^\s*(?:(\d+):(\d+)(?::(\d+(?:\.\d+)?))?|([-+]?\d*\.?\d+)\s*([a-z]*))\s*`)

// intervalText reads a length such as "1 day 2 hours". An amount with no unit is in seconds.
func intervalText(text string) *Expr {
	number := func(digits string) float64 {
		n, _ := strconv.ParseFloat(digits, 64) // an absent part counts as 0
		return n
	}
	var total float64
	for text = strings.ToLower(text); ; {
		part := intervalPart.FindStringSubmatch(text)
		if part == nil {
			return opaque()
		}
		text = text[len(part[0]):]
		unit := unitLength(part[5])
		if part[5] == "" && text == "" || part[1] != "" {
			unit = time.Second
		}
		if unit == 0 {
			return opaque()
		}
		total += (number(part[1])*3600 + number(part[2])*60 + number(part[3]) + number(part[4])) * float64(unit)
		if text == "" {
			return intervalOf(total)
		}
	}
}

// times is amount units long: an Interval if amount is a number, or else a product.
func times(amount *Expr, unit string) *Expr {
	length := unitLength(unit)
	if length == 0 {
		return opaque()
	}
	if product := scaledInterval("*", amount, interval(length)); product != nil {
		return product
	}
	return apply("*", amount, interval(length))
}

// scaledInterval folds a number times an Interval. It returns nil for any other operation.
func scaledInterval(operator string, left, right *Expr) *Expr {
	if left.Kind == Interval {
		left, right = right, left
	}
	if operator != "*" || left.Kind != Literal || right.Kind != Interval {
		return nil
	}
	n, err := strconv.ParseFloat(left.Text, 64)
	if err != nil {
		return opaque()
	}
	return intervalOf(n * float64(right.Duration))
}

func cast(e *Expr, typeName string) *Expr {
	switch {
	case typeName == "interval":
		return asInterval(e)
	case e.Kind == Literal && e.Text == "now" && (strings.HasPrefix(typeName, "time") || typeName == "date"):
		return &Expr{Kind: Now}
	}
	return e
}

// asInterval reads text as a length of time: '1 day', $1 || ' days' or '-' || $1 || ' days'.
func asInterval(e *Expr) *Expr {
	if e.Kind == Literal {
		return intervalText(e.Text)
	}
	if e.Kind != Apply || e.Text != "||" && e.Text != "concat" || len(e.Args) != 2 || e.Args[1].Kind != Literal {
		return e
	}
	amount := e.Args[0]
	if amount.Kind == Apply && amount.Text == "||" && amount.Args[0].Kind == Literal {
		switch amount.Args[0].Text {
		case "-":
			amount = apply("-", amount.Args[1])
		case "+":
			amount = amount.Args[1]
		}
	}
	return times(amount, strings.ToLower(strings.TrimSpace(e.Args[1].Text)))
}

// intervalLiteral consumes INTERVAL '1 day' or INTERVAL 15 MINUTE, but not a column named interval.
func (p *parser) intervalLiteral(ts *tokens) *Expr {
	isUnit := func(t token) bool { return t.kind == wordToken && len(t.text) > 2 && unitLength(t.text) != 0 }
	if ts.at(1).kind == stringToken && !isUnit(ts.at(2)) {
		return intervalText(ts.take(2)[1].text)
	}
	const longestAmount = 8 // in tokens
	for i := 2; i < longestAmount && !ts.at(i-1).isAny(",", "=", "and", "or"); i++ {
		if isUnit(ts.at(i)) {
			taken := ts.take(i + 1)
			return times(p.expr(taken[1:i]), taken[i].text)
		}
	}
	return nil
}

func (p *parser) makeInterval(ts tokens) *Expr {
	units := []string{"years", "months", "weeks", "days", "hours", "mins", "secs"}
	sum := interval(0)
	for i, arg := range ts.list() {
		if i >= len(units) {
			return opaque()
		}
		unit := units[i]
		if arg.at(1).isAny("=>", ":=") {
			unit, arg = arg[0].text, arg[2:]
		}
		switch part := times(p.expr(arg), unit); {
		case sum.Kind == Interval && part.Kind == Interval:
			sum = intervalOf(float64(sum.Duration) + float64(part.Duration))
		case sum.Kind == Interval && sum.Duration == 0:
			sum = part
		default:
			sum = apply("+", sum, part)
		}
	}
	return sum
}

// dateFunction spells date arithmetic with + and -. It returns nil for other functions.
func dateFunction(name string, args []*Expr) *Expr {
	switch name {
	case "date_add", "adddate", "date_sub", "subdate", "date_subtract":
		if len(args) != 2 {
			return nil
		}
		length := args[1]
		if strings.HasSuffix(name, "date") && !length.has(Interval) {
			length = times(length, "day")
		} else {
			length = asInterval(length)
		}
		if strings.Contains(name, "sub") {
			return apply("-", args[0], length)
		}
		return apply("+", args[0], length)
	case "timezone":
		if len(args) == 2 && args[1].Kind == Now {
			return args[1]
		}
	case "strftime":
		if len(args) > 0 {
			return sqliteTime(args[1:])
		}
	case "datetime", "date", "time", "julianday", "unixepoch":
		return sqliteTime(args)
	}
	return nil
}

// sqliteTime reads a time and its modifiers, as in datetime('now', '-1 day').
func sqliteTime(args []*Expr) *Expr {
	e := &Expr{Kind: Now}
	if len(args) == 0 {
		return e
	}
	if args[0].Kind != Literal || !strings.EqualFold(args[0].Text, "now") {
		if e = args[0]; len(args) == 1 {
			return nil
		}
	}
	for _, modifier := range args[1:] {
		if modifier.Kind == Literal && (modifier.Text == "utc" || modifier.Text == "localtime" || modifier.Text == "subsec") {
			continue
		}
		switch length := asInterval(modifier); {
		case length.Kind == Opaque && modifier.Kind == Literal, len(args) > maxOperands:
			return nil
		case length.Kind == Interval && length.Duration < 0:
			e = apply("-", e, interval(-length.Duration))
		case length.Kind == Apply && length.Text == "*" && length.Args[0].Text == "-" && len(length.Args[0].Args) == 1:
			e = apply("-", e, apply("*", length.Args[0].Args[0], length.Args[1]))
		default:
			e = apply("+", e, length)
		}
	}
	return e
}
