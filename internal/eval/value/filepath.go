package value

import (
	"path"
	"strings"

	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir/hole"
)

// JoinPath joins the parts of a path.
func (d *Domain) JoinPath(parts ...Value) Value {
	var joined []Value
	for i, part := range parts {
		if t, ok := part.(*Text); ok && i > 0 && strings.HasPrefix(t.String, index.Root) {
			joined = nil
		} else if i > 0 {
			joined = append(joined, d.NewText("/"))
		}
		joined = append(joined, part)
	}
	return d.MapText(d.Concat(joined...), CleanPath)
}

// CleanPath resolves . and .. where the whole path is known.
func CleanPath(name string) string {
	if hole.Known(name) && name != "" {
		return path.Clean(name)
	}
	return name
}

// FolderOf returns a path without its last part.
func (d *Domain) FolderOf(name Value) Value {
	return d.OnText(name, func(t *Text) Value {
		if hole.Known(t.String) || strings.Contains(hole.Tail(t.String), "/") {
			return d.Like(t, path.Dir(t.String))
		}
		return d.Derive(t)
	})
}

// BaseOf returns the last part of a path.
func (d *Domain) BaseOf(name Value) Value {
	return d.MapText(name, func(s string) string { return s[strings.LastIndexByte(s, '/')+1:] })
}
