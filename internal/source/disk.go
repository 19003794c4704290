package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/charset"
)

// MaxFileSize is the size in bytes of the largest file that is read.
const MaxFileSize = 10 << 20

// headSize is how much of a file tells its interpreter, and whether it was generated.
const headSize = 4096

var (
	errOutside    = errors.New("it leads out of the project")
	errBrokenLink = errors.New("it is a symbolic link to nothing, or part of a loop of links")
	errIrregular  = errors.New("it is not a regular file")
	errTooLarge   = fmt.Errorf("it is larger than the limit of %d MB", MaxFileSize>>20)
)

// file is what is known of one path. Each part is worked out once, when first asked for.
type file struct {
	stat       func() (status, error)
	head, text func() ([]byte, error)
	// generated is what the text itself says.
	generated struct {
		sync.Once
		is bool
	}
	language struct {
		sync.Once
		is ir.Language
	}
}

// start returns the text or, of a file that is too large, its head.
func (f *file) start() ([]byte, error) {
	if text, err := f.text(); err == nil {
		return text, nil
	}
	return f.head()
}

type status struct {
	// real is the file's path in the project once symbolic links are followed.
	real string
	size int64
	mode fs.FileMode
}

// disk reads the regular files below a root that has no symbolic link in it.
type disk struct {
	root           string
	files, folders sync.Map
	// borrowed holds the paths outside the root that may be read all the same.
	borrowed sync.Map
}

func (d *disk) abs(name string) string { return filepath.Join(d.root, filepath.FromSlash(name)) }

func (d *disk) file(name string) *file {
	if known, ok := d.files.Load(name); ok {
		return known.(*file)
	}
	f := &file{stat: sync.OnceValues(func() (status, error) { return d.stat(name) })}
	f.head = sync.OnceValues(func() ([]byte, error) { return d.read(f, true) })
	f.text = sync.OnceValues(func() ([]byte, error) { return d.read(f, false) })
	known, _ := d.files.LoadOrStore(name, f)
	return known.(*file)
}

func memoryFile(name string, data []byte) *file {
	text := sync.OnceValues(func() ([]byte, error) {
		switch {
		case data == nil:
			return nil, fs.ErrNotExist
		case len(data) > MaxFileSize:
			return nil, errTooLarge
		}
		return charset.Decode(data)
	})
	stat := func() (status, error) {
		if data == nil {
			return status{}, fs.ErrNotExist
		}
		return status{real: name, size: int64(len(data)), mode: 0o755}, nil
	}
	return &file{stat: stat, head: text, text: text}
}

func (d *disk) stat(name string) (status, error) {
	if _, borrowed := d.borrowed.Load(name); borrowed {
		info, err := os.Stat(d.abs(name))
		if err != nil {
			return status{}, cause(err)
		}
		return status{name, info.Size(), info.Mode()}, nil
	}
	if !filepath.IsLocal(filepath.FromSlash(name)) {
		return status{}, errOutside
	}
	folder, err := d.folder(path.Dir(name))
	if err != nil {
		return status{}, err
	}
	name = path.Join(folder, path.Base(name))
	info, err := os.Lstat(d.abs(name))
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if name, err = d.resolve(name); err == nil {
			info, err = os.Lstat(d.abs(name))
		} else if !errors.Is(err, errOutside) {
			err = errBrokenLink
		}
	}
	if err != nil {
		return status{}, cause(err)
	}
	return status{name, info.Size(), info.Mode()}, nil
}

// folder is resolve with a memory, since a folder is asked for once for each of its files.
func (d *disk) folder(name string) (string, error) {
	if known, ok := d.folders.Load(name); ok {
		return known.(string), nil
	}
	resolved, err := d.resolve(name)
	if err == nil {
		d.folders.Store(name, resolved)
	}
	return resolved, err
}

func (d *disk) resolve(name string) (string, error) {
	target, err := filepath.EvalSymlinks(d.abs(name))
	if err != nil {
		return "", cause(err)
	}
	if inside, ok := Within(d.root, target); ok {
		return inside, nil
	}
	return "", errOutside
}

// Within returns an absolute path relative to root, with slashes, and whether it is root or lies below it.
func Within(root, target string) (string, bool) {
	relative, err := filepath.Rel(root, target)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

func (d *disk) read(f *file, onlyHead bool) ([]byte, error) {
	status, err := f.stat()
	switch {
	case err != nil:
		return nil, err
	case !status.mode.IsRegular():
		return nil, errIrregular
	case onlyHead:
		status.size = min(status.size, headSize)
	case status.size > MaxFileSize:
		return nil, errTooLarge
	}
	opened, err := os.Open(d.abs(status.real))
	if err != nil {
		return nil, cause(err)
	}
	data := make([]byte, status.size)
	_, err = io.ReadFull(opened, data)
	if err := errors.Join(cause(err), opened.Close()); err != nil {
		return nil, err
	}
	return charset.Decode(data)
}

// cause drops the absolute path from an error, as reports name the file themselves.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
