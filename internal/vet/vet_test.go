package vet

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRequested(t *testing.T) {
	for line, want := range map[string]bool{
		"-flags":                          true,
		"-V=full":                         true,
		"/build/b001/vet.cfg":             true,
		"-json -tests /build/b01/vet.cfg": true,
		"":                                false,
		"--version":                       false,
		"setup.cfg":                       false,
		"--tests .":                       false,
		"check vet.cfg":                   false,
	} {
		if got := Requested(strings.Fields(line)); got != want {
			t.Errorf("%q: got %v, want %v", line, got, want)
		}
	}
}

func TestCacheKeyFollowsTheSettings(t *testing.T) {
	root := t.TempDir()
	write := func(name, text string) {
		t.Helper()
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write("go.mod", "module example.com/app\n")
	var last []byte
	for i, step := range []struct {
		name, text string
		changes    bool
	}{
		{"a.go", "package a", true},
		{".envlint.yml", "workers: [worker]", true},
		{".envlint.yml", "# The pool's.\nworkers: [worker]", false},
		{".envlint.yml", "workers: [other]", true},
		{"sub/.envlint.yaml", "workers: [worker]", true},
		{"b.go", "package a", false},
	} {
		write(step.name, step.text)
		key, err := cacheKey(root)
		if changed := string(key) != string(last); err != nil || changed != step.changes {
			t.Errorf("step %d: changed is %v, error %v", i, changed, err)
		}
		last = key
	}
	write(".envlint.yml", "wokers: [worker]")
	if _, err := cacheKey(root); err == nil || !strings.Contains(err.Error(), "wokers") {
		t.Errorf("a bad configuration gave %v", err)
	}
}
