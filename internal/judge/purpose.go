package judge

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// This file tells what a launch is for: a restart, a question, or another of a program's jobs.

func isNamedCoordinator(l *seen.Launch) bool {
	return l.Pane != nil && lexicon.MeansCoordinator(l.Pane.Window) || lexicon.StartsCoordinator(l.Function().Name)
}

// isReload reports whether a program replaces itself in its own process, and so stays who it was.
func isReload(l *seen.Launch) bool {
	return l.Kind == seen.Self && !l.Background && subcommand(l) == "" && (l.Replaces || l.Call == "syscall.Exec")
}

// isOneOfManyJobs reports whether a launch has a subcommand that starts no service, and another has a third that resumes none.
func isOneOfManyJobs(l, other *seen.Launch) bool {
	own, others := subcommand(l), subcommand(other)
	return own != "" && others != "" && own != others && !lexicon.StartsService(own) && !lexicon.Restarts(others)
}

// asksFromInside reports whether an agent CLI is asked something by code that reads a worker's key, as that worker's hook does.
func (j *Judge) asksFromInside(l *seen.Launch, worker *decider) bool {
	return l.Pack != nil && l.Pack == worker.Pack && slices.ContainsFunc(worker.given, func(key keys.Key) bool {
		return j.readInFile[keyFor{key.Name, l.Frame().At.File}] && worker.Frame().At.File != l.Frame().At.File
	})
}

// isRestart reports whether a launch says that it starts a worker again, by the names around it or by an argument.
func isRestart(l *seen.Launch) bool {
	return l.IsLabelled(lexicon.Restarts) || l.Pack != nil && l.Pack.HasResumeFlag(l.Args) || slices.ContainsFunc(l.Args, func(arg string) bool {
		isSubcommand := arg == subcommand(l) || l.Pack != nil && slices.Contains(l.Pack.Commands, arg)
		return lexicon.Restarts(arg) && (strings.HasPrefix(arg, "--") || isSubcommand)
	})
}

// startsWorkerByName reports whether the code says that a launch of an agent CLI is a worker's.
func startsWorkerByName(l *seen.Launch) bool {
	return l.Pack != nil && (isRestart(l) || lexicon.SpawnsWorker(l.Function().Name))
}

// OnlyAsks reports whether a program's one argument has it print something about itself, and end.
func OnlyAsks(l *seen.Launch) bool {
	return len(l.Args) == 1 && (lexicon.OnlyAsks(l.Args[0]) || l.Captured && strings.EqualFold(l.Args[0], "-v"))
}

// isAsked reports whether the launching code reads what a program prints.
func isAsked(l *seen.Launch) bool { return l.Captured && !l.Background && l.Boundary == nil }

// maxStarts is the most places that start a worker and wait for it. A program with more is an everyday command.
const maxStarts = 6

func (j *Judge) isEverydayCommand(l *seen.Launch) bool {
	if j.waitedAt == nil {
		j.waitedAt = map[string][]ir.Span{}
		for _, other := range j.Launches {
			if mayHaveSiblings(other) && isWaitedFor(other) {
				j.waitedAt[programOf(other)] = lists.Union(j.waitedAt[programOf(other)], other.Frame().At)
			}
		}
	}
	return len(j.waitedAt[programOf(l)]) > maxStarts
}

// isOneOff reports whether an agent CLI may be asked only one question.
func isOneOff(agent *seen.Launch) bool {
	unknownJob := agent.Guessed || len(agent.Args) > 0 && agent.Args[0] == hole.Words
	// Scripts and asynchronous code also detach a question, to give it a time limit, and wait for it out of sight.
	isLeftRunning := agent.Background && !agent.Async && agent.Stack.Last().Language != ir.Shell
	return agent.Pane == nil && !isLeftRunning && (agent.ThroughSDK || agent.Captured || isHeadless(agent) || unknownJob && isWaitedFor(agent))
}

// hasAnotherJob reports whether a launch asks the program for something else than another does, and is no worker for that.
func hasAnotherJob(l, other *seen.Launch) bool {
	if !isWaitedFor(l) && !l.InEditor() && !lexicon.ManagesWorkers(subcommand(l)) {
		return false
	}
	if isHeadless(l) && other.Pack != nil && !isHeadless(other) && !other.ThroughSDK {
		return true
	}
	if OnlyAsks(l) || len(l.Args) > 0 && lexicon.OnlyAsks(l.Args[0]) {
		return true
	}
	// Two CLIs have different words for running unattended, and a session that is resumed is still a session.
	isSameJob := areBackends(l, other) && other.Pack != nil && isOneOff(other) || l.Pack != nil && lexicon.Restarts(subcommand(l))
	return subcommand(l) != "" && subcommand(l) != subcommand(other) && !isSameJob
}

func isHeadless(l *seen.Launch) bool { return l.Pack != nil && l.Pack.IsHeadless(l.Args) }
