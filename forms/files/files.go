// Package files opens and saves the user's files. It never overwrites one
// unasked, and every write is atomic.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"azwiz/forms"
	"azwiz/forms/document"
	"azwiz/forms/value"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// ErrChanged says that a file is no longer what it was when it was opened.
var ErrChanged = errors.New("it has been changed since it was opened")

// ErrReadOnly says that a file is marked as not to be changed.
var ErrReadOnly = errors.New("it is read-only")

// File is a document and the text that it was read from.
type File struct {
	Path     string
	Text     []byte
	Document *document.Document
	// Native says that the text is in azwiz's own format, as opposed to ARM's.
	Native bool
}

// Open reads the file at path, or stdin if path is Stdin. An error names the file and the line.
func Open(engine *forms.Engine, path string, stdin io.Reader) (*File, error) {
	text, err := ReadText(path, stdin)
	if err != nil {
		return nil, err
	}
	return Parse(engine, path, text)
}

// Parse is Open for a text that has been read.
func Parse(engine *forms.Engine, path string, text []byte) (*File, error) {
	doc, err := engine.Parse(text)
	if err != nil {
		return nil, Locate(path, err)
	}
	doc.NameSource(path)
	fromARM := slices.ContainsFunc(doc.Resources, func(r *document.Resource) bool { return r.Verbatim })
	return &File{Path: path, Text: text, Document: doc, Native: !fromARM}, nil
}

// ReadText returns the text of the file at path, or of stdin if path is Stdin.
func ReadText(path string, stdin io.Reader) ([]byte, error) {
	source := stdin
	if path != Stdin || stdin == nil {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	text, err := document.ReadText(source)
	return text, Locate(path, err)
}

// Locate puts the file's name, and the line if the error has one, in front of an error.
func Locate(path string, err error) error {
	var syntax *value.SyntaxError
	switch {
	case err == nil:
		return nil
	case errors.As(err, &syntax) && syntax.Line > 0:
		return located{path, syntax}
	}
	return fmt.Errorf("%s: %w", path, err)
}

// located writes a syntax error as compilers do, so that editors can jump to it.
type located struct {
	path string
	*value.SyntaxError
}

func (l located) Error() string { return fmt.Sprintf("%s:%d: %s", l.path, l.Line, l.Message) }

func (l located) Unwrap() error { return l.SyntaxError }

// LocatedIn returns the file in which Locate placed a syntax error.
func LocatedIn(err error) (path string, found bool) {
	at, found := errors.AsType[located](err)
	return at.path, found
}

// Save changes the file in place so that it holds doc, which must have no secret
// from elsewhere. Unless overwrite is set it may fail with ErrChanged or ErrReadOnly.
func (f *File) Save(engine *forms.Engine, doc *document.Document, overwrite bool) error {
	if f.Path == Stdin {
		return document.ErrNotRewritable
	}
	now, err := ReadText(f.Path, nil)
	if !overwrite && (err != nil || !bytes.Equal(now, f.Text)) {
		return fmt.Errorf("%s: %w", f.Path, ErrChanged)
	}
	text := f.Text
	if !doc.Equal(f.Document) {
		if text, err = document.Rewrite(f.Text, doc, engine.Catalog); err != nil {
			return fmt.Errorf("%s: %w", f.Path, err)
		}
	}
	if !bytes.Equal(text, now) {
		if info, err := os.Stat(f.Path); err == nil && info.Mode().Perm()&0o200 == 0 && !overwrite {
			return fmt.Errorf("%s: %w", f.Path, ErrReadOnly)
		}
		encoded, err := encodingOf(f.Path).NewEncoder().Bytes(text)
		if err != nil {
			return err
		}
		if err := Write(f.Path, encoded, Options{Overwrite: true}); err != nil {
			return err
		}
	}
	f.Text, f.Document = text, doc
	return nil
}

// encodingOf returns the encoding that a file's byte order mark names.
func encodingOf(path string) encoding.Encoding {
	data, _ := os.ReadFile(path) // a file that has gone is written as UTF-8
	switch {
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return unicode.UTF8
}

// Same reports whether two paths lead to one file.
func Same(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return a == b || errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
