package golang

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"
	"sync"

	"github.com/envlint/envlint/internal/util/lists"
)

// problems collects what is wrong with the code that was checked.
type problems struct {
	mutex      sync.Mutex
	typeErrors []typeError
	cycles     []string
}

type typeError struct {
	at      token.Position
	message string
}

func (p *problems) addTypeError(at token.Position, message string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	message, _, _ = strings.Cut(message, "\n")
	p.typeErrors = append(p.typeErrors, typeError{at, message})
}

func (p *problems) addCycle(dir string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.cycles = lists.Union(p.cycles, dir)
}

func (p *problems) notices(missing []string) []string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var notices []string
	note := func(problem string, instances []string) {
		if len(instances) == 0 {
			return
		}
		notice := problem + ", so the code is checked as far as it can be: " + instances[0]
		if len(instances) > 1 {
			notice += fmt.Sprintf(" (and %d more)", len(instances)-1)
		}
		notices = append(notices, notice)
	}
	slices.SortFunc(p.typeErrors, func(a, b typeError) int {
		return cmp.Or(cmp.Compare(a.at.Filename, b.at.Filename), a.at.Offset-b.at.Offset, cmp.Compare(a.message, b.message))
	})
	// A signature is checked with its package, and again with its body.
	p.typeErrors = slices.Compact(p.typeErrors)
	typeErrors := make([]string, len(p.typeErrors))
	for i, failure := range p.typeErrors {
		typeErrors[i] = failure.at.String() + ": " + failure.message
	}
	note("Go dependencies are missing", missing)
	note("Go packages have type errors", typeErrors)
	note("Go packages import each other", slices.Sorted(slices.Values(p.cycles)))
	return notices
}
