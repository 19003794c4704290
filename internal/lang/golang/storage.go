package golang

import (
	"sync"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/slab"
)

// storage holds the commonest nodes.
type storage struct {
	locals    slab.Of[ir.Var]
	texts     slab.Of[ir.Str]
	libraries slab.Of[ir.Lib]
	imports   slab.Of[ir.Import]
	nils      slab.Of[ir.Nil]
	members   slab.Of[ir.Member]
	calls     slab.Of[ir.Call]
	arguments slab.Of[ir.Arg]
	ifs       slab.Of[ir.If]
	returns   slab.Of[ir.Return]
}

// storages let one file go on in the room that another has left.
var storages = sync.Pool{New: func() any { return new(storage) }}
