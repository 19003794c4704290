// Package atomicfile replaces files so that none is ever seen, or left, half written.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces or creates the file at path. An existing file keeps its owner, mode and extended attributes, and a
// symbolic link is written through.
func Write(path string, data []byte) error {
	file, err := stage(path, data)
	if err != nil {
		return err
	}
	return file.commit()
}

// Change is the present and the future content of one file.
type Change struct {
	Path     string
	Old, New []byte
}

// WriteAll makes all the changes, as Write would, or none. Its error says which files, if any, it could not put back.
func WriteAll(changes []Change) error {
	var files []*staged
	for _, change := range changes {
		file, err := stage(change.Path, change.New)
		if err != nil {
			return undo(err, nil, files)
		}
		files = append(files, file)
	}
	for i, file := range files {
		if err := file.commit(); err != nil {
			return undo(err, changes[:i], files[i+1:])
		}
	}
	return nil
}

func undo(cause error, made []Change, waiting []*staged) error {
	var failures error
	for _, file := range waiting {
		failures = errors.Join(failures, os.Remove(file.temporary))
	}
	for _, change := range made {
		if err := Write(change.Path, change.Old); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s stays changed: %w", change.Path, err))
		}
	}
	if failures != nil {
		return errors.Join(cause, failures)
	}
	return fmt.Errorf("%w; no file was changed", cause)
}

// staged is a file's next content, written in full beside it.
type staged struct {
	// target is path with its symbolic links followed.
	path, target, temporary string
}

func stage(path string, data []byte) (*staged, error) {
	s := &staged{path: path, target: path}
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = nil
	case err == nil && !old.Mode().IsRegular():
		err = errors.New("it is not a regular file")
	case err == nil:
		s.target, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return nil, s.failure(err)
	}
	s.temporary = filepath.Join(filepath.Dir(s.target), ".envlint-"+rand.Text())
	// os.CreateTemp would make a new file private whatever the umask.
	file, err := os.OpenFile(s.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, s.failure(err)
	}
	if err := errors.Join(s.fill(file, old, data), file.Close()); err != nil {
		return nil, errors.Join(s.failure(err), os.Remove(s.temporary))
	}
	return s, nil
}

func (s *staged) fill(file *os.File, old fs.FileInfo, data []byte) error {
	if old != nil {
		if err := errors.Join(copyMetadata(file, s.target, old), file.Chmod(old.Mode())); err != nil {
			return err
		}
	}
	if _, err := file.Write(data); err != nil {
		return err
	}
	if old != nil && old.Mode()&(fs.ModeSetuid|fs.ModeSetgid) != 0 {
		// Writing clears these bits.
		if err := file.Chmod(old.Mode()); err != nil {
			return err
		}
	}
	return file.Sync()
}

func (s *staged) commit() error {
	if err := os.Rename(s.temporary, s.target); err != nil {
		return errors.Join(s.failure(err), os.Remove(s.temporary))
	}
	return nil
}

// failure leaves out the temporary file's name, which would only confuse.
func (s *staged) failure(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	} else if failed, ok := errors.AsType[*os.LinkError](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("cannot write %s: %w", s.path, err)
}
