package cli

import (
	"strings"
	"testing"
	"time"
)

func TestProgress(t *testing.T) {
	const line = "Game [##########----------] 50/100, 3s left"
	for enabled, want := range map[bool]string{true: "\r" + line + "\r\r" + strings.Repeat(" ", len(line)) + "\r", false: ""} {
		var terminal strings.Builder
		clock := time.Unix(0, 0)
		p := newProgress(&terminal, enabled)
		p.now = func() time.Time { return clock }
		p.update("Game", 10, 100)
		clock = clock.Add(900 * time.Millisecond)
		p.update("Game", 20, 100) // too soon to show
		clock = clock.Add(1500 * time.Millisecond)
		p.update("Game", 50, 100)
		p.clear()
		if terminal.String() != want {
			t.Errorf("enabled %t: got %q, want %q", enabled, terminal.String(), want)
		}
	}
}

func TestProgressWhileCompiling(t *testing.T) {
	const line = "compiling the solvers' packages, 12s"
	var terminal strings.Builder
	p := newProgress(&terminal, true)
	p.compiling(900 * time.Millisecond) // too soon to show
	p.compiling(12500 * time.Millisecond)
	p.compiling(0)
	if want := "\r" + line + "\r\r" + strings.Repeat(" ", len(line)) + "\r"; terminal.String() != want {
		t.Errorf("got %q, want %q", terminal.String(), want)
	}
}
