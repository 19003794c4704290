package shellcheck

import (
	"sync"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/slab"
)

// storage holds the commonest nodes.
type storage struct {
	commands   slab.Of[ir.Command]
	declares   slab.Of[ir.Declare]
	assignings slab.Of[ir.ShellAssign]
	words      slab.Of[ir.Word]
	wordParts  slab.Of[ir.WordPart]
	expansions slab.Of[ir.Expansion]
	bodies     slab.Of[ir.Stmt]
	binaries   slab.Of[ir.Binary]
	tests      slab.Of[ir.Test]
}

// storages let one file go on in the room that another has left.
var storages = sync.Pool{New: func() any { return new(storage) }}
