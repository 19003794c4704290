package seen

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
)

// Clone copies the log of one evaluation, as deep as merging logs and judging them change it.
func (l *Log) Clone() Log {
	c := *l
	copies := launchCopies{}
	c.Launches, c.Scenes = copies.ofAll(l.Launches), slices.Clone(l.Scenes)
	for i, scene := range c.Scenes {
		c.Scenes[i] = new(*scene)
	}
	if len(c.Scenes) > 0 {
		space := c.Scenes[0].Space.Clone()
		for _, scene := range c.Scenes {
			scene.Space = space
		}
	}
	return c
}

// OwnSpace moves the scenes of one evaluation to a space that holds their conditions alone.
func (l *Log) OwnSpace() {
	if len(l.Scenes) == 0 {
		return
	}
	var used []cond.Cond
	for _, scene := range l.Scenes {
		scene.mapConditions(func(c cond.Cond) cond.Cond {
			used = append(used, c)
			return c
		})
	}
	space, move := l.Scenes[0].Space.Extract(used)
	for _, scene := range l.Scenes {
		scene.Space = space
		scene.mapConditions(move)
	}
	space.Shelve()
}

// launchCopies copies each launch once, so that the copies refer to each other as the originals do.
type launchCopies map[*Launch]*Launch

func (copies launchCopies) of(l *Launch) *Launch {
	if l == nil || copies[l] != nil {
		return copies[l]
	}
	c := new(*l)
	copies[l] = c
	c.Parent = copies.of(l.Parent)
	if l.Script != nil {
		c.Script = new(*l.Script)
		c.Script.Launches = copies.ofAll(l.Script.Launches)
	}
	return c
}

func (copies launchCopies) ofAll(launches []*Launch) []*Launch {
	all := slices.Clone(launches)
	for i, l := range all {
		all[i] = copies.of(l)
	}
	return all
}
