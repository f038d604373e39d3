package report

// pageRow is one path as the template needs it.
type pageRow struct {
	*Path
	Kind, Site, Lead, Second, SafeFor, NoGuard string
	ViaCode                                    string
	// Seen is "none", "current" or "stale".
	Seen, Signature, StaleWarning string
	EffectAt, ViaAt, GuardAt      *link
	Consequence                   string
	CrashLines                    []pageCrashLine
	Facts                         []pageFact
	Advice                        []advice
	Diagram                       []stage
}

type pageCrashLine struct {
	Side, Code string
	At         *link
}

type pageFact struct {
	Name, Mark, Text string
	Standing         Standing
	Evidence         []pageNote
}

type pageNote struct {
	Text string
	At   *link
}

// stage is one box of a path's diagram. A transaction is a stage that holds others.
type stage struct {
	Class, Label string
	Inside       []stage
}

func (r *Receipt) pageRow(p *Path) pageRow {
	row := pageRow{
		Path: p, Kind: p.Effect.Kind.words(), Site: p.site(), SafeFor: p.safeFor(), NoGuard: p.noGuard(),
		EffectAt: r.link(p.Effect.Pos), ViaAt: r.link(p.Via), ViaCode: r.codeAt(p.Via),
		Seen: "none", Advice: p.advice(), Diagram: p.diagram(),
	}
	row.Lead, row.Second = p.secondParts()
	if p.Observed != nil {
		row.Seen, row.Signature = "current", p.Observed.signature()
		if p.Observed.Stale {
			row.Seen, row.StaleWarning = "stale", staleWarning
		}
	}
	if p.Crash != nil {
		row.Consequence = p.Crash.consequence()
		row.CrashLines = items(r.crashLines(p.Crash), func(l crashLine) pageCrashLine { return pageCrashLine{l.Side, l.Code, r.link(l.Pos)} })
	}
	if p.Guard != nil {
		row.GuardAt = r.link(p.Guard.Pos)
	}
	row.Facts = items(p.Guard.Facts(), func(f NamedFact) pageFact {
		notes := items(f.Evidence, func(n Note) pageNote { return pageNote{n.Text, r.link(n.Pos)} })
		return pageFact{f.Name, f.Standing.mark(), f.words(), f.Standing, notes}
	})
	return row
}

// diagram puts entry, guard, transaction, effect and crash window in the order in which they happen.
func (p *Path) diagram() []stage {
	guard, effect := stage{Class: "absent", Label: "no guard"}, stage{Class: "effect", Label: p.Effect.What}
	if p.Guard != nil {
		guard = stage{Class: "guard", Label: "guard: " + p.Guard.What}
	} else if p.Verdict == Unknown {
		guard.Label = "guard not known"
	}
	stored := p.Effect.Kind == "write" // an outside call joins no transaction, wherever it stands
	together := stored && p.Guard != nil && p.Guard.Atomic.Standing == Shown && p.Crash == nil

	stages := []stage{{Class: "entry", Label: p.Entry.Kind.words()}}
	switch {
	case together && p.Transaction.IsZero():
		return append(stages, stage{Class: "tx", Label: "one commit", Inside: []stage{guard, effect}})
	case together:
		return append(stages, stage{Class: "tx", Label: "transaction", Inside: []stage{guard, effect}})
	case stored && !p.Transaction.IsZero():
		effect = stage{Class: "tx", Label: "transaction", Inside: []stage{effect}}
	}
	if p.Crash == nil {
		return append(stages, guard, effect)
	}
	gap := stage{Class: "gap", Label: string(p.Crash.Mishap) + " here: " + string(p.Crash.Outcome)}
	switch {
	case p.Crash.Outcome == Lost, p.Crash.Mishap == Overlap:
		return append(stages, guard, gap, effect)
	case p.Crash.Mishap == Timeout:
		return append(stages, guard, effect, gap, stage{Class: "entry", Label: "tried again"})
	}
	return append(stages, guard, effect, gap, stage{Class: "guard", Label: "marked done"})
}
