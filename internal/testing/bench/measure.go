//go:build unix

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"
)

// command is one side of a comparison.
type command struct {
	dir  string
	argv []string
}

// cost is what a command took. Its memory is the peak, in bytes, of its largest process.
type cost struct {
	wall, cpu time.Duration
	memory    int64
}

// slow is the time of both sides past which their first run is the measurement, and not a warm-up.
const slow = 3 * time.Second

// timedOnce reports whether the first run of both sides, which took this long, is the measurement.
func (c comparison) timedOnce(taken time.Duration) bool {
	return c.cold || taken > slow && !c.peerWarmsUp
}

// compare runs the two sides in turn, so that a change in the machine's load falls on both.
func (b *bench) compare(ctx context.Context, c comparison) (result, error) {
	var costs [2][]cost
	for run := range 1 + b.runs {
		for side, cmd := range []command{c.own, c.peer} {
			taken, err := b.measure(ctx, cmd, c.cold)
			if err != nil {
				return result{}, err
			}
			costs[side] = append(costs[side], taken)
		}
		if run == 0 && c.timedOnce(costs[0][0].wall+costs[1][0].wall) {
			return result{c, costs[0][0], costs[1][0]}, nil
		}
	}
	return result{c, summarise(costs[0][1:]), summarise(costs[1][1:])}, nil
}

// summarise returns the median times and the highest peak.
func summarise(costs []cost) cost {
	median := func(of func(cost) time.Duration) time.Duration {
		slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(of(a), of(b)) })
		return (of(costs[(len(costs)-1)/2]) + of(costs[len(costs)/2])) / 2
	}
	return cost{
		wall:   median(func(c cost) time.Duration { return c.wall }),
		cpu:    median(func(c cost) time.Duration { return c.cpu }),
		memory: slices.MaxFunc(costs, func(a, b cost) int { return cmp.Compare(a.memory, b.memory) }).memory,
	}
}

func (b *bench) measure(ctx context.Context, c command, cold bool) (cost, error) {
	var complaints strings.Builder
	process := exec.CommandContext(ctx, c.argv[0], c.argv[1:]...) // envlint:ignore env-copy the timed programs run as the user would run them
	process.Dir, process.Stderr = c.dir, &complaints
	if cold {
		cache, err := os.MkdirTemp(b.scratch, "cache")
		if err != nil {
			return cost{}, err
		}
		process.Env = append(process.Environ(), "GOCACHE="+cache)
	}
	forgetOwnPeak()
	start := time.Now()
	err := process.Run()
	wall := time.Since(start)
	// To every linter here, status 1 means findings.
	if exit, exited := errors.AsType[*exec.ExitError](err); err != nil && (!exited || exit.ExitCode() != 1) {
		return cost{}, fmt.Errorf("%s: %w\n%.500s", c.argv[0], err, complaints.String())
	}
	state := process.ProcessState
	memory := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		memory <<= 10
	}
	return cost{wall, state.UserTime() + state.SystemTime(), int64(memory)}, nil //nolint:unconvert // 32 bits on some platforms
}

// forgetOwnPeak keeps Linux from charging a child with the peak that this process reached before it started the child.
func forgetOwnPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
}
