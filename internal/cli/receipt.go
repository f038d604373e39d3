package cli

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/observe"
	"github.com/idemlint/idemlint/internal/receipt"
	"github.com/idemlint/idemlint/internal/savefile"
	"github.com/idemlint/idemlint/report"
)

var receiptCommand = &command{
	name:    "receipt",
	args:    "[packages]",
	summary: "list every write path, its guard and its verdict",
	about: `Writes the replay receipt: for each write path, what can be delivered twice, what
the second delivery does, the guard and where it lives, and what was observed
after the last replay. It exits with 0 whatever the verdicts are.

  idemlint receipt -o receipt.html      a page to read
  idemlint receipt -o receipt.xlsx      a worksheet to fill in for "idemlint observe"
  idemlint receipt -since main.json     what a branch changes`,
	define: func(flags *flag.FlagSet) action {
		r := &receiptRequest{}
		flags.StringVar(&r.format, "format", "", "write the receipt as `form`: text (default), md, csv, xlsx, html or json")
		flags.StringVar(&r.out, "o", "", "write to `file`, in the form that its extension names")
		flags.StringVar(&r.since, "since", "", "write, as Markdown, what changed since the JSON receipt in `file`")
		return r.run
	},
}

type receiptRequest struct{ format, out, since string }

func (r *receiptRequest) chooseFormat() (report.Format, error) {
	switch {
	case r.format != "":
		return report.ParseFormat(r.format)
	case r.out != "":
		return report.FormatOf(r.out)
	case r.since != "":
		return report.Markdown, nil
	}
	return report.Text, nil
}

func (r *receiptRequest) run(s *session, patterns []string) error {
	format, err := r.chooseFormat()
	switch {
	case err != nil:
		return usageError{err}
	case r.since != "" && format != report.Markdown:
		return misuse("-since writes Markdown, not %s", format)
	case format == report.XLSX && r.out == "" && isTerminal(s.stdout):
		return misuse("a workbook cannot be shown in a terminal; use -o receipt.xlsx")
	}
	var old *report.Receipt
	if r.since != "" {
		if old, err = readReceipt(s.resolve(r.since)); err != nil {
			return err
		}
	}
	st, current, err := s.receipt(patterns...)
	if err != nil {
		return err
	}
	err = s.writeTo(r.out, func(w io.Writer) error {
		if old != nil {
			return report.WriteChanges(w, receipt.Compare(old, current))
		}
		return report.Write(w, format, current)
	})
	if err != nil {
		return err
	}
	if r.out != "" {
		s.say("idemlint: wrote %s; %s", r.out, covered(st.analysis))
	}
	return s.failures(st)
}

func readReceipt(name string) (*report.Receipt, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	old, err := report.ReadJSON(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return old, nil
}

// writeTo writes to the named file, or to standard output if the name is empty.
func (s *session) writeTo(name string, write func(io.Writer) error) error {
	if name == "" {
		return write(s.stdout)
	}
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	return savefile.Write(s.resolve(name), content.Bytes())
}

func (s *session) receipt(patterns ...string) (*study, *report.Receipt, error) {
	cfg, err := config.Load(s.dir, s.configFile)
	if err != nil {
		return nil, nil, err
	}
	patterns = orBelow(patterns)
	// Asking git takes as long as a run in which nothing changed.
	provenance := make(chan report.Provenance, 1)
	go func() { provenance <- receipt.Identify(s.ctx, s.dir, cfg, patterns, version()) }()
	st, err := s.studyIn(s.dir, cfg, patterns)
	if err != nil {
		return nil, nil, err
	}
	stored, err := observe.Load(st.cfg.Root)
	if err != nil {
		return nil, nil, err
	}
	return st, receipt.Build(receipt.Input{
		Dir: s.dir, Analysis: st.analysis, Findings: st.result, Observations: stored,
		Provenance: <-provenance,
	}), nil
}

var observeCommand = &command{
	name:    "observe",
	args:    "FILE",
	summary: "take in what was observed, from a filled worksheet",
	about: `Reads the observations in a receipt that was written as CSV or XLSX and filled in,
and stores them in ` + observe.FileName + `. Commit that file: later
receipts show them, and mark those whose guard has changed since.`,
	define: func(*flag.FlagSet) action { return (*session).observe },
}

func (s *session) observe(args []string) error {
	if len(args) != 1 {
		return misuse("observe takes one worksheet")
	}
	if _, err := os.Stat(s.resolve(args[0])); err != nil {
		return err // before the analysis, which takes a while
	}
	st, current, err := s.receipt(wholeProject)
	if err != nil {
		return err
	}
	if err := s.failures(st); err != nil {
		return err
	}
	taken, err := observe.Import(s.resolve(args[0]), st.cfg.Root, current)
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(s.stdout, taken)
	return err
}
