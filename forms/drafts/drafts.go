// Package drafts keeps a wizard's answers on disk, so that nothing is lost to Ctrl+C, a kill or a closed terminal.
package drafts

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"azwiz/forms"
	"azwiz/internal/userdir"
)

// Format is the version of the draft format.
const Format = 2

// Draft is one unfinished workspace. It holds no secret.
type Draft struct {
	Format int `json:"format"`
	// Kind and Title name the form that the person was in.
	Kind    string       `json:"kind"`
	Title   string       `json:"title"`
	Updated time.Time    `json:"updated"`
	Work    forms.Stored `json:"work"`
	// Position is the key of the row that the person was on, and Tab the tab that showed it.
	Position string `json:"position,omitempty"`
	Tab      string `json:"tab,omitempty"`
	// Sandbox says that the answers were given against the sandbox's sample data.
	Sandbox bool `json:"sandbox,omitempty"`
	// Adopted says that the answers describe resources that exist.
	Adopted bool `json:"adopted,omitempty"`
	// Source is set when the workspace has a file.
	Source *Source `json:"source,omitempty"`

	// ID names the draft in its Store.
	ID string `json:"-"`
	// format1 is set for a draft of the first format, whose Work is not filled in until its file is at hand.
	format1 *format1
}

// Source identifies the file that a draft edits, without copying it, since it may hold secrets.
type Source struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// Store is a folder of drafts.
type Store string

func (s Store) path(id, extension string) string { return filepath.Join(string(s), id+extension) }

// List returns the drafts that no running wizard holds, newest first. One that
// cannot be read, perhaps because a newer azwiz wrote it, is left where it is.
func (s Store) List() []Draft {
	entries, _ := os.ReadDir(string(s)) // no folder, no drafts
	var drafts []Draft
	for _, entry := range entries {
		id, isDraft := strings.CutSuffix(entry.Name(), ".json")
		if !isDraft {
			continue
		}
		data, err := os.ReadFile(s.path(id, ".json"))
		if err != nil {
			continue
		}
		if draft, readable := parse(id, data); readable && !s.held(id) {
			drafts = append(drafts, draft)
		}
	}
	slices.SortFunc(drafts, func(a, b Draft) int { return b.Updated.Compare(a.Updated) })
	return drafts
}

// held reports whether a running wizard has a draft. Where locks do not work, none has.
func (s Store) held(id string) bool {
	lock := flock.New(s.path(id, ".lock"))
	defer lock.Close()
	free, err := lock.TryLock()
	return !free && err == nil
}

// Keeper writes one wizard's draft. It is safe for concurrent use.
type Keeper struct {
	store Store
	id    string

	mu   sync.Mutex
	lock *flock.Flock
	// issued and written number the versions, so that a slow write never undoes a later one.
	issued, written int
}

// Keep returns the keeper of the draft with an ID, or of a new draft if id is empty. It touches no file yet.
func (s Store) Keep(id string) *Keeper {
	if id == "" {
		id = strings.ToLower(rand.Text())
	}
	return &Keeper{store: s, id: id}
}

// Stage returns the write that makes what draft returns the current version, or
// removes the draft if it is nil. Writes may run in any order, on any goroutine.
func (k *Keeper) Stage(draft func() Draft) (write func() error) {
	k.issued++
	version := k.issued
	return func() error {
		k.mu.Lock()
		defer k.mu.Unlock()
		if version < k.written || k.store == "" {
			return nil
		}
		k.written = version
		if draft == nil {
			return k.remove()
		}
		if err := k.write(draft()); err != nil {
			return fmt.Errorf("cannot keep a draft: %w", err)
		}
		return nil
	}
}

func (k *Keeper) write(draft Draft) error {
	if k.lock == nil {
		if err := os.MkdirAll(string(k.store), 0o700); err != nil {
			return err
		}
		k.lock = flock.New(k.store.path(k.id, ".lock"))
		// Two wizards that resumed the same draft go on as two drafts.
		if held, err := k.lock.TryLock(); err == nil && !held {
			k.id, k.lock = k.store.Keep("").id, nil
			return k.write(draft)
		}
	}
	draft.Format, draft.Updated = Format, time.Now()
	data, err := json.Marshal(draft)
	if err != nil {
		return err
	}
	return userdir.WritePrivate(k.store.path(k.id, ".json"), data)
}

func (k *Keeper) remove() error {
	k.release()
	if k.store.held(k.id) {
		return nil // another wizard has resumed it
	}
	_ = os.Remove(k.store.path(k.id, ".lock")) // it may never have been made
	if err := os.Remove(k.store.path(k.id, ".json")); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Release lets other wizards list the draft.
func (k *Keeper) Release() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.release()
}

func (k *Keeper) release() {
	if k.lock != nil {
		_ = k.lock.Close() // the end of the process frees it too
		k.lock = nil
	}
}

func parse(id string, data []byte) (draft Draft, readable bool) {
	draft.ID = id
	if json.Unmarshal(data, &draft) != nil {
		return draft, false
	}
	if draft.Format == 1 {
		return draft, json.Unmarshal(data, &draft.format1) == nil
	}
	return draft, draft.Format == Format
}

// Resume puts the draft's work into a workspace, and returns the form that the
// person was in. The workspace is just opened on the draft's Source, or else empty.
func (d Draft) Resume(w *forms.Workspace) (*forms.Form, error) {
	if d.format1 != nil {
		d.Work = d.format1.migrate(d.Kind, w.Plan())
	}
	return w.Resume(d.Work)
}
