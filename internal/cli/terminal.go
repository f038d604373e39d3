package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"github.com/idemlint/idemlint/internal/load"
)

const (
	progressDelay    = 2 * time.Second
	progressInterval = 200 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func wantsColour(w io.Writer) bool { return isTerminal(w) && os.Getenv("NO_COLOR") == "" }

// progress keeps one line on a terminal up to date, once a run has gone on for a while.
type progress struct {
	stage   atomic.Pointer[load.Progress]
	done    chan struct{}
	drawing sync.WaitGroup
}

func startProgress(w io.Writer) *progress {
	p := &progress{done: make(chan struct{})}
	p.set(load.Progress{Stage: load.Listing})
	if isTerminal(w) {
		p.drawing.Go(func() { p.draw(w) })
	}
	return p
}

func (p *progress) set(stage load.Progress) { p.stage.Store(&stage) }

// stop returns when the line is gone.
func (p *progress) stop() {
	close(p.done)
	p.drawing.Wait()
}

func (p *progress) draw(w io.Writer) {
	start, wait := time.Now(), progressDelay
	for {
		select {
		case <-p.done:
			if wait != progressDelay {
				fmt.Fprint(w, clearLine)
			}
			return
		case <-time.After(wait):
			now, share := p.stage.Load(), ""
			if now.Total > 0 {
				share = fmt.Sprintf(", %d of %d", now.Done, now.Total)
			}
			fmt.Fprintf(w, "%sidemlint: %s%s (%d s)", clearLine, now.Stage, share, time.Since(start)/time.Second)
			wait = progressInterval
		}
	}
}
