// Package config reads and checks .envlint.yml.
package config

import "strconv"

// Config is a project's settings. The zero Config is a project with no configuration.
type Config struct {
	Keys Keys `json:"keys" yaml:"keys"`
	// Workers are programs that are workers: base names or paths, with globs.
	Workers []string `json:"workers" yaml:"workers"`
	// Launchers are globs of files whose launches start workers.
	Launchers []string `json:"launchers" yaml:"launchers"`
	// Tools are more plain tools, or their subcommands: "ffmpeg", "pool mail".
	Tools []string `json:"tools" yaml:"tools"`
	// Verifiers are functions that prove ownership properly.
	Verifiers []string `json:"verifiers" yaml:"verifiers"`
	Pools     []Pool   `json:"pools" yaml:"pools"`
	Records   []Record `json:"records" yaml:"records"`
	// Rules maps a rule's name to off, warning or error.
	Rules map[string]string `json:"rules" yaml:"rules"`
	// Exclude lists globs of files to leave out.
	Exclude []string `json:"exclude" yaml:"exclude"`
	// Marks chooses the agent CLIs' marks that are reported. "" stands for HarmfulMarks.
	Marks string `json:"marks" yaml:"marks"`
	// Baseline is the file of accepted findings, as written: relative to the configuration's folder.
	Baseline string `json:"baseline" yaml:"baseline"`
	// Spawners are more calls that start a process.
	Spawners []Spawner `json:"spawners" yaml:"spawners"`
}

// The values of the marks setting.
const (
	// HarmfulMarks reports a mark only where it harms today's CLI.
	HarmfulMarks = "harmful"
	// AllMarks also reports those that harmed older versions.
	AllMarks = "all"
)

// Spawner names a function that starts a process, and its parameters for the command line and, if it has one, the environment.
type Spawner struct {
	Call    string    `json:"call" yaml:"call"`
	Command Parameter `json:"command" yaml:"command"`
	Env     Parameter `json:"env" yaml:"env"`
}

// Parameter is a parameter's name, or its position from 0 in digits. "" is none.
type Parameter string

// Position returns the position of a parameter that is not given by name.
func (p Parameter) Position() (int, bool) {
	position, err := strconv.Atoi(string(p))
	return position, err == nil
}

// Keys lists the declared keys by role.
type Keys struct {
	Own    []string `json:"own" yaml:"own"`
	Parent []string `json:"parent" yaml:"parent"`
	Claim  []string `json:"claim" yaml:"claim"`
	Lease  []string `json:"lease" yaml:"lease"`
	Keep   []string `json:"keep" yaml:"keep"`
	Ignore []string `json:"ignore" yaml:"ignore"`
}

// Pool names a function or constructor that hands out reused processes, and its parameter or field for the environment.
type Pool struct {
	Call string `json:"call" yaml:"call"`
	Env  string `json:"env" yaml:"env"`
}

// Record names a function or type for task records: one that has the When field needs every Require field.
type Record struct {
	Name    string   `json:"name" yaml:"name"`
	When    string   `json:"when" yaml:"when"`
	Require []string `json:"require" yaml:"require"`
}
