package fix

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/source"
	"github.com/envlint/envlint/internal/util/atomicfile"
)

// File is one file to change.
type File struct {
	// Name is relative to the working directory, and path to the root.
	Name, root, path string
	// original and fixed are decoded; before and after are as on disk.
	original, fixed string
	before, after   []byte
	encoding        encoding.Encoding
}

// encodings are those that package charset reads.
var encodings = []encoding.Encoding{
	unicode.UTF8, unicode.UTF8BOM, charmap.ISO8859_1,
	unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	unicode.UTF16(unicode.BigEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
}

// openFile fails unless the file can be written back with not a byte changed but by a fix.
func openFile(p *project.Project, path string) (*File, error) {
	text, err := p.Tree.Read(path)
	if err != nil {
		return nil, err
	}
	f := &File{Name: p.Display(path), root: p.Root, path: path, original: string(text), fixed: string(text)}
	if _, f.before, err = f.read(); err != nil {
		return nil, err
	}
	for _, f.encoding = range encodings {
		if encoded, err := f.encoding.NewEncoder().Bytes(text); err == nil && bytes.Equal(encoded, f.before) {
			return f, nil
		}
	}
	return nil, errors.New("it mixes encodings, ends its lines with CR alone, or changed while it was checked")
}

// read returns where the file really is, and what it holds now.
func (f *File) read() (target string, data []byte, err error) {
	if target, err = filepath.EvalSymlinks(filepath.Join(f.root, filepath.FromSlash(f.path))); err != nil {
		return "", nil, err
	}
	info, err := os.Stat(target)
	switch _, inside := source.Within(f.root, target); {
	case err != nil:
		return "", nil, err
	case !inside:
		return "", nil, errors.New("it leads out of the project")
	case !info.Mode().IsRegular() || info.Mode()&0o200 == 0:
		return "", nil, errors.New("it is read-only")
	}
	data, err = os.ReadFile(target)
	return target, data, err
}

// Write replaces all the files or none. It fails if one has changed since it was checked.
func (p *Plan) Write() error {
	changes := make([]atomicfile.Change, len(p.Files))
	for i, f := range p.Files {
		target, data, err := f.read()
		if err == nil && !bytes.Equal(data, f.before) {
			err = errors.New("it changed while it was checked")
		}
		if err != nil {
			return fmt.Errorf("cannot fix %s: %w; no file was changed", f.Name, err)
		}
		changes[i] = atomicfile.Change{Path: target, Old: f.before, New: f.after}
	}
	return atomicfile.WriteAll(changes)
}

// Diff returns the change as a unified diff of the bytes on disk. UTF-16, which patch cannot read, is shown as UTF-8.
func (f *File) Diff() string {
	before, after := string(f.before), string(f.after)
	if strings.Count(before, "\x00") > strings.Count(f.original, "\x00") {
		before, after = f.original, f.fixed
	}
	return udiff.Unified(label("a/"+f.Name), label("b/"+f.Name), before, after)
}

// label writes a file's name as git does.
func label(name string) string {
	switch quoted := strconv.Quote(name); {
	case quoted != `"`+name+`"`:
		var b strings.Builder
		for _, c := range []byte(name) {
			if c < ' ' || c > '~' || c == '"' || c == '\\' {
				fmt.Fprintf(&b, `\%03o`, c)
			} else {
				b.WriteByte(c)
			}
		}
		return `"` + b.String() + `"`
	case strings.Contains(name, " "):
		return name + "\t"
	}
	return name
}
