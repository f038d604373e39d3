package generate

// settlement is what a ledger does with a row that is already there.
type settlement int

const (
	parks settlement = iota
	readsThenParks
	asksProvider
	runsAgain
	rerunsFailed
	skips
)

var settleAxis = axis[settlement]{"settle", []option[settlement]{
	{"park", 5, parks}, {"read-park", 4, readsThenParks}, {"look-up", 3, asksProvider},
	{"rerun", 2, runsAgain}, {"rerun-failed", 1, rerunsFailed}, {"skip", 1, skips},
}}

var ledgerScopeAxis = axis[scope]{"tx", []option[scope]{
	{"none", 9, scope{guard: onPool, effect: onPool}},
	{"shared", 1, scope{guard: onTx, effect: onTx}},
}}

func moveRow(to, from string) string {
	statement := "UPDATE h§_ledger SET status = '" + to + "' WHERE effect_key = ?"
	if from != "" {
		statement += " AND status = '" + from + "'"
	}
	return statement
}

var (
	confirmRow = keyed("confirm", mustExecute(moveRow("confirmed", ""), "key"))
	parkRow    = keyed("park", mustExecute(moveRow("needs_review", "requested"), "key"))
	failRow    = keyed("markFailed", mustExecute(moveRow("failed", ""), "key"))
	reopenRow  = keyed("reopen", lines(countRows(moveRow("requested", "failed")), "reopened := affected == 1")).deciding("reopened")
	readRow    = operation{
		name: "readStatus", params: ", key string", args: ", key", body: readStatus("h§_ledger", "effect_key"),
		result: "status", resultType: "string", zero: `""`,
	}
)

func (w *writer) lookup() operation {
	o := keyed("lookup", lines(
		"query, err := http.NewRequestWithContext(ctx, http.MethodGet, ‹on›.BaseURL+"+w.effect.path+`+"?reference="+url.QueryEscape(key), nil)`,
		block("if err != nil", fail),
		"answer, err := ‹on›.Client.Do(query)",
		block("if err != nil", fail),
		"defer answer.Body.Close()",
		"found := answer.StatusCode == http.StatusOK",
		block("if !found && answer.StatusCode != http.StatusNotFound", `return ‹zero›fmt.Errorf("provider answered %d", answer.StatusCode)`),
	)).deciding("found")
	o.outside = true
	return o
}

// ledger records requested before an outside call, and confirmed after it.
func ledger(w *writer) string {
	w.usesKey = true
	claim := testAxis.pick(w.chooser)(w.insertedMarker("h§_ledger", "effect_key", "requested"))
	s := ledgerScopeAxis.pick(w.chooser)
	claiming := lines(s.begin(), w.consult(claim, s.guard, errorAxis.pick(w.chooser)))
	send := func(cleanup string) string {
		return lines(w.work(s.effect, cleanup), w.must(confirmRow, s.guard), s.finish())
	}
	if claim.result == "" {
		return lines(claiming, send(""))
	}
	park := func() string { return lines(w.must(parkRow, s.guard), s.finish()) }
	unlessConfirmed := func() string { return lines(w.must(readRow, s.guard), block(`if status == "confirmed"`, skip)) }
	seen := "if " + claim.repeat().holds

	var flow string
	switch settleAxis.only(func(s settlement) bool { return s != asksProvider || w.effect.method == "Post" }).pick(w.chooser) {
	case parks:
		flow = w.branch(claim.repeat(), park(), send(""))
	case readsThenParks:
		settle := lines(w.must(readRow, s.guard), w.branch(condition{`status != "requested"`, `status == "requested"`}, skip, park()))
		flow = w.branch(claim.repeat(), settle, send(""))
	case asksProvider:
		w.referenced = true
		found := block("if found", w.must(confirmRow, s.guard), s.finish())
		flow = lines(block(seen, unlessConfirmed(), w.must(w.lookup(), onProvider), found), send(""))
	case runsAgain:
		flow = lines(block(seen, unlessConfirmed()), send(""))
	case rerunsFailed:
		markFailed := ifFails(w.call(failRow, s.guard), `log.Printf("ledger: %v", err)`)
		flow = lines(block(seen, w.must(reopenRow, s.guard), block("if !reopened", park())), send(markFailed))
	case skips:
		flow = w.branch(claim.repeat(), skip, send(""))
	}
	return lines(claiming, flow)
}
