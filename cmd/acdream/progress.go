package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progressLineEvery spaces the lines that stand in for a bar in a log.
const progressLineEvery = 5 * time.Second

// progress shows how far a job is and how long is left: as a bar on a terminal,
// and elsewhere as an occasional line. It prints nothing until its first update.
type progress struct {
	out      io.Writer
	label    string
	bar      *progressbar.ProgressBar
	started  time.Time
	lastLine time.Time
}

func newProgress(out io.Writer, label string) *progress {
	return &progress{out: out, label: label}
}

// update takes the work done so far. One goroutine calls it at a time.
func (p *progress) update(done, total int) {
	now := time.Now()
	if p.started.IsZero() {
		p.started, p.lastLine = now, now
		if file, ok := p.out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
			p.bar = progressbar.NewOptions(max(total, 1), progressbar.OptionSetWriter(p.out),
				progressbar.OptionSetDescription(p.label), progressbar.OptionSetPredictTime(true),
				progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		}
	}
	// A job is not failed for want of a place to show its progress.
	if p.bar != nil {
		if total != p.bar.GetMax() {
			p.bar.ChangeMax(max(total, 1))
		}
		_ = p.bar.Set(done)
	} else if done > 0 && now.Sub(p.lastLine) >= progressLineEvery {
		p.lastLine = now
		share := float64(done) / float64(total)
		left := time.Duration(float64(now.Sub(p.started)) * (1 - share) / share)
		_, _ = fmt.Fprintf(p.out, "%s: %.0f%%, %v left\n", p.label, 100*share, left.Round(time.Second))
	}
}

// finish takes the bar off the screen.
func (p *progress) finish() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
