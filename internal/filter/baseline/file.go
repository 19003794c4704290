package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/envlint/envlint/internal/util/atomicfile"
)

const version = 1

type document struct {
	Version  int     `json:"version"`
	Accepted []Entry `json:"accepted"`
}

// Write stores the baseline with one entry on each line, so that a change to it is easy to review.
func (b *Baseline) Write(path string) error {
	data, err := b.encode()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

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
	b, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("baseline %s: %w", path, err)
	}
	return b, nil
}

func decode(data []byte) (*Baseline, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if bytes.Contains(data, []byte("\n<<<<<<< ")) {
		return nil, errors.New("it holds an unresolved merge conflict")
	}
	var read document
	err := json.Unmarshal(data, &read)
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
