package javascript

import (
	"cmp"
	"path"
	"strings"
)

// tsconfig is the part of a tsconfig.json or jsconfig.json that bears on imports.
type tsconfig struct {
	Extends         any
	References      []struct{ Path string }
	CompilerOptions struct {
		BaseURL *string
		Paths   map[string][]string
	}
}

// pathConfig is the outcome of a tsconfig and of those that it extends. Folders are relative to the project's root.
type pathConfig struct {
	baseURL string
	paths   map[string][]string
	// pathsDir is the folder of the file that gave paths.
	pathsDir string
}

func (m *modules) folderConfig(dir string) *pathConfig {
	for _, name := range []string{"tsconfig.json", "jsconfig.json"} {
		if config := (&pathConfig{}); m.loadConfig(path.Join(dir, name), config, map[string]bool{}) {
			return config
		}
	}
	return nil
}

// loadConfig applies a file to config, after the files that it builds on, and reports whether it could be read.
func (m *modules) loadConfig(file string, config *pathConfig, seen map[string]bool) bool {
	if seen[file] {
		return false
	}
	seen[file] = true
	settings, dir := readJSON[tsconfig](m, file), path.Dir(file)
	if settings == nil {
		return false
	}
	// A tsconfig.json often only refers to a tsconfig.app.json beside it, which has the paths.
	for _, reference := range settings.References {
		if beside := path.Join(dir, reference.Path); path.Dir(beside) == dir && path.Ext(beside) == ".json" {
			m.loadConfig(beside, config, seen)
		}
	}
	for _, base := range leafStrings(settings.Extends) {
		if strings.HasPrefix(base, ".") {
			base = path.Join(dir, base)
		} else if home, subpath := m.ownPackage(base); home != "" {
			base = path.Join(home, subpath)
		} else {
			continue
		}
		for _, suffix := range []string{"", ".json", "/tsconfig.json"} {
			if m.loadConfig(base+suffix, config, seen) {
				break
			}
		}
	}
	if base := settings.CompilerOptions.BaseURL; base != nil {
		config.baseURL = path.Join(dir, *base)
	}
	if paths := settings.CompilerOptions.Paths; paths != nil {
		config.paths, config.pathsDir = paths, dir
	}
	return true
}

// byConfig resolves a specifier by the paths and the baseUrl of the nearest tsconfig.
func (m *modules) byConfig(dir, specifier string) string {
	config, _ := nearest(m, dir, func(f *folder) *pathConfig { return f.config() })
	if config == nil {
		return ""
	}
	places, star := matchPattern(config.paths, specifier)
	for _, place := range places {
		if file := m.module(path.Join(cmp.Or(config.baseURL, config.pathsDir), strings.Replace(place, "*", star, 1)), false); file != "" {
			return file
		}
	}
	if config.baseURL == "" {
		return ""
	}
	return m.module(path.Join(config.baseURL, specifier), false)
}
