package config

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/envlint/envlint/internal/util/suggest"
)

// Off is the level of a rule that is switched off.
const Off = "off"

const (
	levelChoice     = "off, warning or error"
	parameterChoice = "a parameter's name, or its position from 0"
)

// ruleNames repeats package rules, which depends on this one. A test keeps the two equal.
var ruleNames = []string{
	"env-leak", "env-copy", "env-ownership", "identity-fallback", "tmux-forward", "boundary-forward", "tmux-clear", "tmux-server", "env-dropped",
	"pool-env", "pool-reuse", "attribution", "empty-as-set", "over-scrub", "global-setenv", "scrub-removed", "bad-ignore",
}

var (
	keyName   = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_.-]*$`)
	parameter = regexp.MustCompile(`^([0-9]{1,3}|[^\s0-9+-]\S*)$`)
)

// CheckRule returns an error that names the nearest rule, unless name is a rule.
func CheckRule(name string) error {
	if slices.Contains(ruleNames, name) {
		return nil
	}
	return fmt.Errorf("unknown rule %.60q; did you mean %q?", name, suggest.Nearest(name, ruleNames)) //nolint:staticcheck // a question
}

// fault is a wrong value of a setting, or a conflict between it and another.
type fault struct {
	setting, other, message string
}

func faultf(setting, format string, args ...any) *fault {
	return &fault{setting: setting, message: setting + ": " + fmt.Sprintf(format, args...)}
}

func (c *Config) firstFault() *fault {
	found := cmp.Or(c.Keys.firstFault(), checkLevels(c.Rules),
		checkGlobs("workers", c.Workers), checkGlobs("launchers", c.Launchers), checkGlobs("exclude", c.Exclude),
		checkNames("tools", c.Tools), checkNames("verifiers", c.Verifiers), checkMarks(c.Marks))
	for i, spawner := range c.Spawners {
		setting := element("spawners", i)
		found = cmp.Or(found, need(setting, "call", spawner.Call), need(setting, "command", string(spawner.Command)),
			checkParameter(setting+".command", spawner.Command), checkParameter(setting+".env", spawner.Env))
	}
	for i, pool := range c.Pools {
		setting := element("pools", i)
		found = cmp.Or(found, need(setting, "call", pool.Call), need(setting, "env", pool.Env))
	}
	for i, record := range c.Records {
		setting := element("records", i)
		found = cmp.Or(found, need(setting, "name", record.Name), need(setting, "when", record.When),
			need(setting, "require", strings.Join(record.Require, "")), checkNames(setting+".require", record.Require))
	}
	return found
}

func (k *Keys) firstFault() *fault {
	type declaration struct{ role, setting string }
	declared := map[string]declaration{}
	for _, list := range []struct {
		role string
		keys []string
	}{{"own", k.Own}, {"parent", k.Parent}, {"claim", k.Claim}, {"lease", k.Lease}, {"keep", k.Keep}, {"ignore", k.Ignore}} {
		for i, key := range list.keys {
			setting := element("keys."+list.role, i)
			if !keyName.MatchString(key) {
				return faultf(setting, "%.60q is not the name of an environment variable; give each key in full, with no $ or *", key)
			}
			if first, ok := declared[key]; ok && first.role != list.role {
				return &fault{setting, first.setting, fmt.Sprintf("%s has two roles, %s and %s; keep one", key, first.role, list.role)}
			}
			declared[key] = declaration{list.role, setting}
		}
	}
	return nil
}

func checkLevels(levels map[string]string) *fault {
	for _, rule := range slices.Sorted(maps.Keys(levels)) {
		if err := CheckRule(rule); err != nil {
			return &fault{setting: "rules." + rule, message: "rules: " + err.Error()}
		}
		if level := levels[rule]; level != Off && level != "warning" && level != "error" {
			return faultf("rules."+rule, "the level must be %s, not %.60q", levelChoice, level)
		}
	}
	return nil
}

func checkMarks(marks string) *fault {
	if marks == "" || marks == HarmfulMarks || marks == AllMarks {
		return nil
	}
	return faultf("marks", "it must be %s or %s, not %.60q", HarmfulMarks, AllMarks, marks)
}

func checkParameter(setting string, given Parameter) *fault {
	if given == "" || parameter.MatchString(string(given)) {
		return nil
	}
	return faultf(setting, "it must be %s, not %.60q", parameterChoice, given)
}

func checkGlobs(setting string, globs []string) *fault {
	for i, glob := range globs {
		if !doublestar.ValidatePattern(glob) {
			return faultf(element(setting, i), "%.60q is not a valid glob; check its brackets, braces and backslashes", glob)
		}
		if spellings(glob) > maxSpellings {
			return faultf(element(setting, i), "the braces of %.60q give more than %d globs; split it", glob, maxSpellings)
		}
	}
	return checkNames(setting, globs)
}

// maxSpellings bounds the time that one match takes, since it may try each choice of each pair of braces.
const maxSpellings = 1024

func spellings(glob string) int {
	count := 1
	for _, group := range strings.Split(glob, "{")[1:] {
		count = min(count*(1+strings.Count(group, ",")), maxSpellings+1)
	}
	return count
}

func checkNames(setting string, names []string) *fault {
	for i, name := range names {
		if strings.TrimSpace(name) == "" {
			return faultf(element(setting, i), "the entry is empty")
		}
	}
	return nil
}

func need(setting, field, value string) *fault {
	if strings.TrimSpace(value) == "" {
		return faultf(setting, "%q is missing", field)
	}
	return nil
}
