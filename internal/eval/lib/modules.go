package lib

import (
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// An optional SDK is often loaded in a way that bundlers, and so the front ends, cannot resolve.

// mayLoadLaunchModule reports whether a function imports by a name that it works out, or has that of a library which launches.
func mayLoadLaunchModule(e *interp.Project, summary *index.Summary) bool {
	return summary.UsesLib(func(name string) bool { return name == "import" }) || summary.Any(e.Catalog.IsLaunchModule) && summary.Any(lexicon.LoadsModule)
}

// loadedModule returns the library that starts processes which a call loads by its name, or nil.
func (m *Model) loadedModule(c *interp.Call) value.Value {
	if len(c.Args.Items) != 1 {
		return nil
	}
	if name, ok := c.Args.Items[0].Value.(*value.Text); ok && m.Catalog.IsLaunchModule(name.String) && lexicon.LoadsModule(c.Name) {
		return value.Lib(name.String)
	}
	return nil
}
