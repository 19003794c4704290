package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"

	"github.com/envlint/envlint/internal/util/atomicfile"
	"github.com/envlint/envlint/internal/util/charset"
)

const version = 1

type document struct {
	Version  int     `json:"version"`
	Accepted []Entry `json:"accepted"`
}

// Write stores the baseline with one entry on each line, so that a change to it is easy to review.
// It replaces no file but an empty one or a baseline.
func (b *Baseline) Write(path string) error {
	if err := checkReplaceable(path); err != nil {
		return fmt.Errorf("%s was not replaced: %w; name a new file, an empty one or a baseline", path, err)
	}
	data, err := b.encode()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

func checkReplaceable(path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		// There is nothing to lose, or writing will name the cause.
		return nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	_, err = decode(data)
	// Writing a baseline anew is the way to resolve a conflict in it.
	conflicted := errors.Is(err, errConflict) && opening.Match(data)
	if err == nil || conflicted || len(bytes.TrimSpace(data)) == 0 {
		return nil
	}
	return fmt.Errorf("it is no baseline (%w)", err)
}

var (
	errConflict = errors.New("it holds an unresolved merge conflict")
	opening     = regexp.MustCompile(`^\{\s*"version": \d+,\s*(<<<<<<< .*\s*)?"accepted": \[`)
)

func (b *Baseline) encode() ([]byte, error) {
	data := fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"accepted\": [", version)
	for i, entry := range b.entries {
		line, err := json.Marshal(entry)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			data = append(data, ',')
		}
		data = append(append(data, "\n    "...), line...)
	}
	return append(data, "\n  ]\n}\n"...), nil
}

// Read loads a baseline.
func Read(path string) (*Baseline, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("baseline %s does not exist; create it with --write-baseline", path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	return Parse(path, data)
}

// Parse loads a baseline from the content of the file with some name.
func Parse(name string, data []byte) (*Baseline, error) {
	b, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("baseline %s: %w", name, err)
	}
	return b, nil
}

func decode(data []byte) (*Baseline, error) {
	data, err := charset.Decode(data)
	if err != nil {
		return nil, err
	}
	if bytes.Contains(data, []byte("\n<<<<<<< ")) {
		return nil, errConflict
	}
	var read document
	err = json.Unmarshal(data, &read)
	if read.Version > version {
		return nil, fmt.Errorf("it has version %d, and this envlint reads version %d", read.Version, version)
	}
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: not JSON: %w", line(bad.Offset), err)
	}
	if bad, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && bad.Field != "" {
		return nil, fmt.Errorf("line %d: %q cannot be a JSON %s", line(bad.Offset), bad.Field, bad.Value)
	}
	if err != nil || read.Version != version || read.Accepted == nil {
		return nil, errors.New(`it is not an object with "version" and "accepted", as --write-baseline writes`)
	}
	for i, entry := range read.Accepted {
		if entry.File == "" || entry.Rule == "" || entry.Fingerprint == "" {
			return nil, fmt.Errorf(`entry %d lacks its "file", "rule" or "fingerprint"`, i+1)
		}
	}
	return &Baseline{read.Accepted}, nil
}
