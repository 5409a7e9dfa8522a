package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	progressDelay = time.Second // quicker work shows nothing
	barWidth      = 20
	maxLineWidth  = 79 // a line that wrapped could not be redrawn
)

// A progress is one line on a terminal, redrawn with carriage returns alone.
type progress struct {
	w       io.Writer
	enabled bool
	now     func() time.Time

	started time.Time // of the first table
	drawn   string

	table      string
	tableStart time.Time
	doneBefore int // entries from the cache say nothing of the pace
}

func newProgress(w io.Writer, enabled bool) *progress {
	return &progress{w: w, enabled: enabled, now: time.Now}
}

func (p *progress) update(table string, done, total int) {
	now := p.now()
	if p.started.IsZero() {
		p.started = now
	}
	if table != p.table {
		p.table = table
		p.tableStart = now
		p.doneBefore = done
	}
	if !p.enabled || now.Sub(p.started) < progressDelay {
		return
	}
	left := "time left unknown"
	if solved := done - p.doneBefore; solved > 0 {
		estimate := float64(now.Sub(p.tableStart)) * float64(total-done) / float64(solved)
		left = time.Duration(estimate).Round(time.Second).String() + " left"
	}
	filled := min(barWidth*done/total, barWidth)
	bar := strings.Repeat("#", filled) + strings.Repeat("-", barWidth-filled)
	status := fmt.Sprintf(" [%s] %d/%d, %s", bar, done, total, left)
	p.draw(fmt.Sprintf("%.*s%s", max(maxLineWidth-len(status), 0), table, status))
}

// compiling shows how long the go command has been at work, if that is long.
func (p *progress) compiling(elapsed time.Duration) {
	if !p.enabled || elapsed < progressDelay {
		p.clear()
		return
	}
	p.draw(fmt.Sprintf("compiling the solvers' packages, %v", elapsed.Truncate(time.Second)))
}

func (p *progress) clear() { p.draw("") }

func (p *progress) draw(line string) {
	if line != p.drawn {
		// The cursor ends at the margin, so that other output overwrites the line.
		fmt.Fprintf(p.w, "\r%-*s\r", utf8.RuneCountInString(p.drawn), line)
		p.drawn = line
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	null, _ := os.Stat(os.DevNull)
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && !os.SameFile(info, null)
}
