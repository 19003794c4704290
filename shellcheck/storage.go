package shellcheck

import (
	"sync"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/slab"
)

// few is the room on the stack in which a list is gathered before it is stored.
const few = 4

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

// fileStorage lets one file go on in the room that another has left.
var fileStorage = sync.Pool{New: func() any {
	return &storage{
		slab.Packing[ir.Command](), slab.Packing[ir.Declare](), slab.Packing[ir.ShellAssign](), slab.Packing[ir.Word](),
		slab.Packing[ir.WordPart](), slab.Packing[ir.Expansion](), slab.Packing[ir.Stmt](), slab.Packing[ir.Binary](), slab.Packing[ir.Test](),
	}
}}
