package files

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Entry is one file of a project.
type Entry struct {
	// Name is a relative path with forward slashes.
	Name, Text string
	Executable bool
}

// WriteAll writes files into a folder, and returns their paths. Unless
// told to overwrite, it writes none if any of them exists.
func WriteAll(dir string, entries []Entry, overwrite bool) ([]string, error) {
	var paths []string
	for _, file := range entries {
		paths = append(paths, filepath.Join(dir, filepath.FromSlash(file.Name)))
		if err := Vacant(paths[len(paths)-1]); err != nil && !overwrite {
			return nil, err
		}
	}
	for i, file := range entries {
		if err := Write(paths[i], []byte(file.Text), Options{Overwrite: overwrite, Executable: file.Executable}); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// Options say how to write a file.
type Options struct{ Overwrite, Executable bool }

// Write puts a whole file at path in one step, making its folder if need be.
// Without Overwrite it fails with fs.ErrExist if something is there.
func Write(path string, data []byte, o Options) error {
	if info, err := os.Stat(path); err == nil && o.Overwrite {
		if !info.Mode().IsRegular() {
			return fmt.Errorf("cannot write %s: it is not a plain file", path)
		}
		target, err := filepath.EvalSymlinks(path)
		if err != nil {
			return err
		}
		return atomic.WriteFile(target, bytes.NewReader(data))
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	if o.Executable {
		mode = 0o777
	}
	temporary := filepath.Join(filepath.Dir(path), ".azwiz-"+rand.Text()+".tmp")
	defer os.Remove(temporary)
	if err := os.WriteFile(temporary, data, mode); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	// A link, unlike a rename, cannot replace a file. Some file systems have no links.
	if os.Link(temporary, path) == nil {
		return nil
	}
	if err := Vacant(path); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

// Vacant fails with fs.ErrExist if something is at path.
func Vacant(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s: %w", path, fs.ErrExist)
	}
	return nil
}
