package probe

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/live"
	"github.com/envlint/envlint/internal/live/process"
)

const (
	// Scans are shortPause apart for a burst's length after each new program, since one start leads to the next, and else
	// longPause. A worker that is no stub must live about that long to be seen; each halving doubles the cost of watching.
	shortPause = time.Millisecond
	longPause  = 5 * time.Millisecond
	burst      = 50 * time.Millisecond
	// moment is the life of a process that only does a chore, such as mkdir, even on a busy machine.
	moment = 250 * time.Millisecond
	// A process gets graceTime to clean up after itself, and killTime to go once it is killed.
	graceTime = 500 * time.Millisecond
	killTime  = 10 * time.Second
)

// watcher keeps track of this process's descendants, and of the programs that they run.
type watcher struct {
	// names are the variables to record.
	names []string
	// command is the probed command's process, which leads a process group, or 0 until it starts.
	command int
	// running holds the descendants that the last scan found.
	running   map[int]*watched
	sightings []live.Sighting
	// subjects has the process of each sighting.
	subjects []*watched
	// given holds, for a pane's first process, the values of the tmux clients that made it or typed into it.
	given map[int]map[string]string
	// stirred is when something last was not at rest, and recorded when the last sighting was made.
	stirred, recorded time.Time
}

type watched struct {
	process.Status
	// latest is what it was last seen to run.
	latest      process.Process
	first, last time.Time
	// idle means that it will start nothing.
	idle bool
}

func newWatcher(names []string) *watcher {
	return &watcher{names: names, running: map[int]*watched{}, given: map[int]map[string]string{}}
}

// track takes in a process that may be no descendant, as a daemon is not on macOS.
func (w *watcher) track(pid int) {
	if status, err := process.Stat(pid); err == nil {
		w.subject(status)
	}
}

func (w *watcher) subject(status process.Status) *watched {
	p := w.running[status.PID]
	if p == nil || p.Started != status.Started {
		p = &watched{first: time.Now()}
		w.running[status.PID] = p
		w.stir()
	}
	p.Status, p.last = status, time.Now()
	return p
}

// descendants returns the processes below this one, and below those that were so before they lost their parent.
func (w *watcher) descendants() []int {
	pids := process.Descendants(os.Getpid())[1:]
	if w.command != 0 {
		for _, pid := range process.LostOrphans(w.command) {
			w.track(pid)
		}
	}
	var strays []int
	for pid, p := range w.running {
		if slices.Contains(pids, pid) {
			continue
		}
		if status, err := process.Stat(pid); err == nil && status.Started == p.Started {
			strays = append(strays, pid)
		} else {
			delete(w.running, pid)
		}
	}
	if len(strays) == 0 {
		return pids
	}
	return append(pids, process.Descendants(strays...)...)
}

// scan reads every descendant, and records those that run something new.
func (w *watcher) scan() {
	for _, pid := range w.descendants() {
		p, err := process.Read(pid, w.names)
		if err != nil {
			delete(w.running, pid)
			continue
		}
		subject := w.subject(p.Status)
		if len(p.Argv) > 1 && p.Argv[1] == HelperCommand {
			// A stand-in tells for itself what it stands for. Until then it only holds its place in the tree.
			if subject.latest.PID != 0 {
				continue
			}
			p.Forked = true
		}
		latest := subject.latest
		if latest.PID == 0 || p.Forked != latest.Forked || !slices.Equal(p.Argv, latest.Argv) || !maps.Equal(p.Env, latest.Env) {
			w.record(live.Sighting{Process: p})
		}
	}
	if !w.atRest() {
		w.stir()
	}
}

func (w *watcher) record(sighting live.Sighting) {
	subject := w.subject(sighting.Status)
	subject.latest, w.recorded = sighting.Process, time.Now()
	for p, steps := subject, 0; p != nil && steps < len(w.running); p, steps = w.running[p.Parent], steps+1 {
		if given, isPane := w.given[p.PID]; isPane {
			sighting.Client = maps.Clone(given)
			break
		}
	}
	w.sightings, w.subjects = append(w.sightings, sighting), append(w.subjects, subject)
}

// give notes the values of a tmux client that made a pane or typed into it.
func (w *watcher) give(pane int, values map[string]string) {
	if w.given[pane] == nil {
		w.given[pane] = map[string]string{}
	}
	maps.Copy(w.given[pane], values)
}

// pause returns the time until the next scan.
func (w *watcher) pause() time.Duration {
	if time.Since(w.recorded) < burst {
		return shortPause
	}
	return longPause
}

func (w *watcher) stir() { w.stirred = time.Now() }

func (w *watcher) restedFor(span time.Duration) bool { return time.Since(w.stirred) >= span }

// atRest reports whether no process can start a worker any more: each is a stub, a server or a prompt, or waits for one.
func (w *watcher) atRest() bool {
	parents := map[int]bool{}
	for _, p := range w.running {
		parents[p.Parent] = true
	}
	for pid, p := range w.running {
		if p.idle {
			continue
		}
		if p.Busy || !parents[pid] && !isServer(p.latest) && !isPrompt(p.latest) {
			return false
		}
	}
	return true
}

func isServer(p process.Process) bool {
	return p.Forked && len(p.Argv) > 0 && filepath.Base(p.Argv[0]) == "tmux"
}

func isPrompt(p process.Process) bool {
	if len(p.Argv) == 0 || p.Forked || !p.Terminal {
		return false
	}
	// A login shell starts with a dash.
	step, _ := launcher.Unwrap(append([]string{strings.TrimPrefix(p.Argv[0], "-")}, p.Argv[1:]...))
	return step.ReadsInput
}

// conclude returns the sightings, with how long their processes lived.
func (w *watcher) conclude() []live.Sighting {
	for i, p := range w.subjects {
		outlived := w.running[p.PID] == p
		w.sightings[i].Outlived, w.sightings[i].Brief = outlived, !outlived && p.last.Sub(p.first) < moment
	}
	return w.sightings
}

// endAll asks every descendant to end, kills those that do not, and waits until they are gone.
func (w *watcher) endAll() error {
	asked := map[int]bool{}
	for began := time.Now(); ; time.Sleep(longPause) {
		process.Reap()
		pids := w.descendants()
		switch waited := time.Since(began); {
		case len(pids) == 0:
			return nil
		case waited > graceTime+killTime:
			return fmt.Errorf("the command started processes that could not be ended: %v", pids)
		case waited > graceTime:
			for _, pid := range pids {
				process.Signal(pid, syscall.SIGKILL)
			}
		default:
			for _, pid := range pids {
				if !asked[pid] {
					asked[pid] = true
					process.Signal(pid, syscall.SIGTERM)
				}
			}
		}
	}
}
