// Package catalog knows which programs are agent CLIs, workers and plain tools, and which calls start them.
package catalog

import (
	"strings"

	"github.com/envlint/envlint/internal/config"
)

// Catalog is the built-in knowledge of programs, extended by a project's settings. Command lines may have holes.
type Catalog struct {
	Packs   []*Pack
	workers []string
	tools   [][]string
	modules map[string]bool
}

// New returns the catalog for a project.
func New(settings *config.Config) *Catalog {
	c := &Catalog{Packs: builtInPacks(), workers: settings.Workers}
	c.modules = launchModules(c.Packs)
	for _, tool := range settings.Tools {
		if command := strings.Fields(tool); len(command) > 0 {
			c.tools = append(c.tools, command)
		}
	}
	return c
}
