package readers

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/idemlint/idemlint/internal/receipt"
	"github.com/idemlint/idemlint/internal/receipttest"
	"github.com/idemlint/idemlint/report"
)

// visibleRows evaluates to the rows that the screen shows.
const visibleRows = `[...document.querySelectorAll(".path")].filter((row) => row.checkVisibility())`

type browser struct {
	t   testing.TB
	ctx context.Context
}

func newBrowser(t testing.TB) *browser {
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.WindowSize(1400, 900), chromedp.Flag("disable-component-update", true))
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() {
		closeTab()
		closeBrowser()
		stop()
	})
	return &browser{t, ctx}
}

func open(t testing.TB, r *report.Receipt, fragment string) *browser {
	b := newBrowser(t)
	b.do(chromedp.Navigate("file://" + filepath.ToSlash(save(t, report.HTML, r)) + fragment))
	return b
}

func (b *browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	check(b.t, chromedp.Do(b.ctx, actions...))
}

func (b *browser) press(keys string) { b.do(chromedp.KeyEvent(keys)) }

// search presses "/", and takes it out again: unlike a keyboard, chromedp types a key that the page has handled.
func (b *browser) search(keys string) { b.press("/" + kb.Backspace + keys) }

// expect lets the page draw a frame first.
func (b *browser) expect(expression string, want string) {
	b.t.Helper()
	afterFrame := fmt.Sprintf(`new Promise((done) => requestAnimationFrame(() => setTimeout(done))).then(() => String(%s))`, expression)
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](afterFrame, chromedp.EvalAwaitPromise))
	check(b.t, err)
	if got != want {
		b.t.Errorf("%s is %q, want %q", expression, got, want)
	}
}

func (b *browser) expectRows(ids ...string) {
	b.t.Helper()
	b.expect(visibleRows+`.map((row) => row.id.slice(2))`, strings.Join(ids, ","))
}

func (b *browser) printedText(t *testing.T) string {
	name := filepath.Join(t.TempDir(), "receipt.pdf")
	pdf, err := chromedp.Run(b.ctx, chromedp.PrintToPDF(chromedp.PDFPreferCSSPageSize()))
	check(t, err)
	check(t, os.WriteFile(name, pdf, 0o666))
	return run(t, "pdftotext", name, "-")
}

func TestSearchFiltersAndCodeByKeyboard(t *testing.T) {
	b := open(t, receipttest.Sample(), "")
	b.search("STRIPE")
	b.expectRows(receipttest.Charge, receipttest.Refund)
	b.press(" kafka")
	b.expectRows(receipttest.Charge)
	b.press("\t\t\t\t" + kb.Enter) // Clear
	b.expect(visibleRows+".length", "6")

	b.search("\t" + kb.ArrowDown)
	b.expectRows(receipttest.Email)
	b.press(kb.ArrowUp + "\t\t" + kb.End)
	b.expectRows(receipttest.Credit)
	b.expect(`document.getElementById("shown").textContent`, "Filtered: 1 of 6 write paths match.")

	b.do(chromedp.Focus(chromedp.CSS("#p-" + receipttest.Credit + " button")))
	b.press(kb.Enter)
	b.expect(`[...document.querySelectorAll(".trail mark")].at(-1).textContent.trim()`, "2     event_id text PRIMARY KEY")
	b.expect(`document.querySelector(".trail a").href`, receipttest.Sample().Provenance.SourceURL+"billing/worker.go#L34")
	b.press(kb.Enter)
	b.expect(`document.querySelector(".trail")`, "null")
}

func TestALinkLeadsToAFilteredPath(t *testing.T) {
	b := open(t, receipttest.Sample(), "")
	b.search("wallets")
	b.do(chromedp.Click(chromedp.CSS(`#assumptions a`)))
	b.expectRows(receipttest.Reminder)
}

func TestTextStaysTextAndNothingIsFetched(t *testing.T) {
	const text = `"'></script><img src=x onerror="document.title='run'">`
	b := open(t, receipttest.Saying(text), "")
	b.do(chromedp.Click(chromedp.CSS(".path button")))
	b.expect(`document.querySelector(".seen .said").textContent`, text)
	b.expect(`document.querySelector(".trail a").textContent.replace(/:\d+$/, "")`, text)
	b.expect(`document.images.length + performance.getEntriesByType("resource").length`, "0")
}

func TestANarrowScreenNeedsNoSidewaysScrolling(t *testing.T) {
	b := open(t, receipttest.Sample(), "")
	b.do(chromedp.EmulateViewport(380, 800))
	b.expect(`document.documentElement.scrollWidth <= innerWidth`, "true")
}

func TestPrintHasEveryRowAndTheSignOff(t *testing.T) {
	r := receipt.Build(receipttest.LargeInput(210))
	text := open(t, r, "").printedText(t)
	for _, p := range r.Paths {
		if !strings.Contains(text, p.ID) {
			t.Fatalf("path %s is not printed", p.ID)
		}
	}
	if !strings.Contains(text, "Signature") || strings.Contains(text, "Show the code") || strings.Count(text, "The guard, and where it lives") < 20 {
		t.Error("the print lacks the sign-off or the header on each page, or has buttons")
	}
}

func TestFiveThousandPaths(t *testing.T) {
	r := receipt.Build(receipttest.LargeInput(5000))
	last := r.Paths[len(r.Paths)-1].ID
	b := open(t, r, "#p-"+last)
	b.expectRows(last)
	b.do(chromedp.Click(chromedp.CSS(`[type="reset"]`)))
	b.expect(visibleRows+".length", "200")
	b.do(chromedp.Click(chromedp.CSS("#more")))
	b.expect(visibleRows+".length", "400")
	b.search("stripe refund")
	b.expect(`document.getElementById("shown").textContent`, "Filtered: 833 of 5000 write paths match.")
}

func BenchmarkBrowser5000Paths(b *testing.B) {
	address := "file://" + filepath.ToSlash(save(b, report.HTML, receipt.Build(receipttest.LargeInput(5000))))
	tab := newBrowser(b)
	tab.do(chromedp.Navigate("about:blank"))
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			tab.do(chromedp.Navigate(address))
			tab.expect(`document.getElementById("more").hidden`, "false")
		}
	})
	b.Run("two keys", func(b *testing.B) {
		tab.do(chromedp.Navigate(address))
		tab.search("sm")
		for b.Loop() {
			tab.press("x")
			tab.expect(`document.getElementById("more").hidden`, "true")
			tab.press(kb.Backspace)
			tab.expect(`document.getElementById("more").hidden`, "false")
		}
	})
}
