// Package judge says which variables are keys, which launches start workers, and which keys each must decide.
//
// A Policy needs only a command line and a key, so it serves running processes too. A Judge applies it to the evaluator's log.
package judge

import (
	"bytes"
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/mention"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// Judge holds the judgement of one log. It is not safe for concurrent use.
type Judge struct {
	Policy
	*seen.Log
	// Keys are the table's keys, sorted by name, and Sites the calls that start a process, by place.
	Keys  []keys.Key
	Sites []*Site

	program ir.Program
	duties  map[*seen.Launch]*Duty
	readers map[string][]*seen.Read
	// readIn holds the functions that read each key, and readInFile the files.
	readIn     map[keyIn]bool
	readInFile map[keyFor]bool
	// identities are the project's own keys, and deciders the launches that give or deny one.
	identities []keys.Key
	deciders   []*decider
	// givers has the deciders that give each key a value.
	givers map[string][]*decider
	// givenToSession holds the variables that some new-session has among its -e options, and givenToShell those that
	// some pane's shell is told to set.
	givenToSession, givenToShell map[string]bool
	// launchesOf has the launches of each script that pass it an untouched environment.
	launchesOf   map[string][]*seen.Launch
	leftToScript map[keyFor]bool
	// directWorkers has the workers of each of the project's programs, by its first file.
	directWorkers map[string][]*seen.Launch
	// reachedBy has some of the programs that each change to a key reaches.
	reachedBy map[ir.Span][]string
	// waitedAt has the places where a program is started and waited for.
	waitedAt map[string][]ir.Span
	commands *mention.Programs
	builders map[familyIn][]*mention.Builder
	setters  map[string][]setter
}

type keyIn struct {
	key string
	fn  *ir.Func
}

// New judges what the evaluator saw of a program. The table must hold the inferred keys already.
func New(policy Policy, program ir.Program, log *seen.Log) *Judge {
	j := &Judge{
		Policy: policy, Log: log, Keys: policy.Table.All(), program: program,
		duties: map[*seen.Launch]*Duty{}, readers: map[string][]*seen.Read{}, givenToSession: map[string]bool{},
		readIn: map[keyIn]bool{}, commands: mention.NewPrograms(program), builders: map[familyIn][]*mention.Builder{},
		setters: map[string][]setter{}, givenToShell: map[string]bool{}, launchesOf: map[string][]*seen.Launch{},
		leftToScript: map[keyFor]bool{}, readInFile: map[keyFor]bool{}, directWorkers: map[string][]*seen.Launch{},
	}
	for _, read := range log.Reads {
		j.readers[read.Key] = append(j.readers[read.Key], read)
		j.readIn[keyIn{read.Key, read.Frame().Func}] = true
		j.readInFile[keyFor{read.Key, read.Frame().At.File}] = true
	}
	for _, l := range log.Launches {
		if l.Pane != nil {
			j.notePane(l)
		}
		if l.Script != nil && l.Script.Pristine {
			j.launchesOf[l.Script.File] = append(j.launchesOf[l.Script.File], l)
		}
	}
	j.identities = lists.Filter(j.Keys, func(key keys.Key) bool { return key.Role.Identifies() })
	j.deciders = j.findDeciders()
	j.givers = byGivenKey(j.deciders)
	j.Sites = j.sites()
	return j
}

// Readers returns the reads of a key.
func (j *Judge) Readers(key string) []*seen.Read { return j.readers[key] }

// ReadsIn reports whether a function reads a key, itself or through an accessor that it gives the name.
func (j *Judge) ReadsIn(fn *ir.Func, key string) bool { return j.readIn[keyIn{key, fn}] }

// ReadsOnTheWay reports whether one of a stack's functions reads a key.
func (j *Judge) ReadsOnTheWay(calls seen.Stack, key string) bool {
	return slices.ContainsFunc(calls, func(call seen.Frame) bool { return j.ReadsIn(call.Func, key) })
}

// Chosen returns the identity keys and marks that the launching code put in one of the given states.
func (j *Judge) Chosen(env seen.Env, states seen.State) (found []string) {
	for _, key := range j.Keys {
		if fate := env.Keys[key.Name]; key.Role != keys.Keep && fate.Chosen && fate.State.Has(states) {
			found = append(found, key.Name)
		}
	}
	return found
}

// LineOf returns the number of the line on which a span starts.
func (j *Judge) LineOf(at ir.Span) int {
	text, _ := j.program.Read(at.File)
	return 1 + bytes.Count(text[:min(len(text), int(at.Start))], []byte("\n"))
}

// LinesAt returns the whole lines on which a span stands.
func (j *Judge) LinesAt(at ir.Span) []byte {
	text, _ := j.program.Read(at.File)
	start, end := min(len(text), int(at.Start)), min(len(text), int(at.End))
	rest, _, _ := bytes.Cut(text[end:], []byte("\n"))
	return text[bytes.LastIndexByte(text[:start], '\n')+1 : end+len(rest)]
}
