package ir

import (
	"sync"

	"github.com/envlint/envlint/internal/util/slab"
)

// Storage packs the commonest nodes. The zero value is ready, but not for concurrent use.
type Storage struct {
	Vars     slab.Of[Var]
	Strs     slab.Of[Str]
	Libs     slab.Of[Lib]
	Imports  slab.Of[Import]
	Nils     slab.Of[Nil]
	Members  slab.Of[Member]
	Calls    slab.Of[Call]
	Args     slab.Of[Arg]
	Binaries slab.Of[Binary]
	Ifs      slab.Of[If]
	Returns  slab.Of[Return]
	Bodies   slab.Of[Stmt]

	Commands     slab.Of[Command]
	Declares     slab.Of[Declare]
	ShellAssigns slab.Of[ShellAssign]
	Words        slab.Of[Word]
	WordParts    slab.Of[WordPart]
	Expansions   slab.Of[Expansion]
	Tests        slab.Of[Test]
}

var storages = sync.Pool{New: func() any { return new(Storage) }}

// BorrowStorage returns the room that another file has left, for a file that is kept for the whole run.
func BorrowStorage() *Storage { return storages.Get().(*Storage) }

// Release passes the remaining room on. The nodes stay valid.
func (s *Storage) Release() { storages.Put(s) }
