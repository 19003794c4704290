package judge

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/mention"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/parallel"
)

// Twins are two functions that write an environment out alike: they set the same variables of a key's family, keys or
// not. Where one sets the key among them, the other has left it out, whatever else may be added to either.

// twin is where a key is set by the twin of a function that builds a launch's environment.
type twin struct {
	at ir.Span
	// exact means that the key is all that the launch's builder lacks, of several variables. That alone makes it due.
	exact bool
}

type familyIn struct{ family, file string }

// twinsOf returns the closest twin for each key that a launch lacks.
func (j *Judge) twinsOf(l *seen.Launch) map[string]twin {
	twins := map[string]twin{}
	for _, key := range j.identities {
		if l.Env.Keys[key.Name].State.Has(seen.Set|seen.Forwarded) || !isGivenRelative(l, key) {
			continue
		}
		for _, own := range j.buildersOf(l, key) {
			for _, other := range j.buildersGiving(key, own) {
				if alike, exact := compareBuilders(own, other); alike && !twins[key.Name].exact {
					twins[key.Name] = twin{other.Sets[key.Name].At, exact}
				}
			}
		}
	}
	return twins
}

// isGivenRelative reports whether a launch is given another variable with a key's prefix, if the key has one.
func isGivenRelative(l *seen.Launch, key keys.Key) bool {
	return strings.HasSuffix(key.Family, "_") && slices.ContainsFunc(l.Env.Added, func(name string) bool {
		return name != key.Name && strings.HasPrefix(name, key.Family) && !slices.Contains(l.Env.Ambient, name)
	})
}

// buildersOf returns the functions near a launch that set only what it is given, and do nothing about a key.
func (j *Judge) buildersOf(l *seen.Launch, key keys.Key) []*mention.Builder {
	near := j.buildersIn(filesNear(l), key)
	// Where a command line was put together, the places of its names are lost.
	if sure := lists.Filter(near, func(b *mention.Builder) bool { return takesPart(b, l, l.Env.AddedAt...) }); len(sure) > 0 {
		near = sure
	}
	return lists.Filter(near, func(b *mention.Builder) bool {
		for name, set := range b.Sets {
			if !slices.Contains(l.Env.Added, name) && isFirm(set) || slices.Contains(l.Env.Ambient, name) {
				return false
			}
		}
		return !b.Handles[key.Name]
	})
}

// takesPart reports whether a builder is on the way to a launch, or has one of the places that name what it is given.
func takesPart(b *mention.Builder, l *seen.Launch, places ...ir.Span) bool {
	return slices.ContainsFunc(places, b.In.Contains) || slices.ContainsFunc(l.Stack, func(frame seen.Frame) bool { return frame.Func == b.In })
}

// filesNear returns the files on the way to a launch, and those that name what it is given.
func filesNear(l *seen.Launch) (files []string) {
	for _, frame := range l.Stack {
		files = lists.Union(files, frame.At.File)
	}
	for _, at := range l.Env.AddedAt {
		files = lists.Union(files, at.File)
	}
	return files
}

// buildersGiving returns the functions that set a key for a launch, or that do so beside a builder or under its name.
func (j *Judge) buildersGiving(key keys.Key, beside *mention.Builder) []*mention.Builder {
	found := lists.Filter(j.buildersIn([]string{beside.In.File}, key), func(b *mention.Builder) bool { return setsFirmly(b, key) })
	for _, s := range j.settersOf(key) {
		if s.In.File != beside.In.File && s.Language == beside.Language && (s.forLaunch || areNamesakes(s.In, beside.In)) {
			found = append(found, s.Builder)
		}
	}
	return found
}

// setter is a builder that sets some key. forLaunch means that a launch gets the key from it.
type setter struct {
	*mention.Builder
	forLaunch bool
}

func (j *Judge) settersOf(key keys.Key) []setter {
	setters, known := j.setters[key.Name]
	if known {
		return setters
	}
	files := slices.Clone(key.Setters)
	for _, giver := range j.givers[key.Name] {
		files = lists.Union(files, filesNear(giver.Launch)...)
	}
	for _, b := range j.buildersIn(files, key) {
		if setsFirmly(b, key) {
			forLaunch := slices.ContainsFunc(j.givers[key.Name], func(giver *decider) bool {
				return takesPart(b, giver.Launch, giver.Env.Keys[key.Name].At)
			})
			setters = append(setters, setter{b, forLaunch})
		}
	}
	j.setters[key.Name] = setters
	return setters
}

func setsFirmly(b *mention.Builder, key keys.Key) bool {
	set, sets := b.Sets[key.Name]
	return sets && isFirm(set)
}

func (j *Judge) buildersIn(files []string, key keys.Key) (builders []*mention.Builder) {
	unread := lists.Filter(files, func(file string) bool {
		_, known := j.builders[familyIn{key.Family, file}]
		return !known && file != ""
	})
	for i, found := range parallel.Map(unread, func(file string) []*mention.Builder { return mention.Builders(j.program, file, key.Family) }) {
		j.builders[familyIn{key.Family, unread[i]}] = found
	}
	for _, file := range files {
		builders = append(builders, j.builders[familyIn{key.Family, file}]...)
	}
	return builders
}

// isFirm reports whether a variable is given a value of its own, and not only where there is one.
func isFirm(set mention.Mention) bool { return set.Kind == mention.Set && set.Optional.File == "" }

// compareBuilders reports whether two thirds of what two builders set, apart from the key that the second has, are the
// same. A constant that differs, such as a role, makes them builders for two kinds of worker.
func compareBuilders(lacking, giving *mention.Builder) (alike, exact bool) {
	shared, relatives, missed := 0, len(giving.Sets)-1, -1
	for name, set := range giving.Sets {
		// What the second sets only where it has a value is not missed in the first.
		if _, both := lacking.Sets[name]; !both && isFirm(set) {
			missed++
		}
	}
	for name, set := range lacking.Sets {
		other, both := giving.Sets[name]
		if both && set.Constant != other.Constant && set.Constant != "" && other.Constant != "" {
			return false, false
		}
		if both {
			shared++
		}
	}
	return shared > 0 && 3*shared >= 2*(len(lacking.Sets)+relatives-shared), shared > 1 && missed == 0
}

// isTwinForm reports whether one command is run with either of two environments, as it is by a loop over queued jobs,
// and the first has a key's relatives without it.
func isTwinForm(l *seen.Launch, other *decider) bool {
	return isOneCommand(l, other.Launch) && programOf(l) == programOf(other.Launch) && slices.ContainsFunc(other.given, func(key keys.Key) bool {
		return !gives(l, key.Name) && !givenIfAny(other.Launch, key) && isGivenRelative(l, key)
	})
}
