package tabletop

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/configs/wholefile"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/replay"
)

const (
	// saveFormat is the version of a saved game's file. docs/replays.md describes it.
	saveFormat = 1
	saveSuffix = ".game"
	// maxCover has room for an order before every action of the longest game.
	maxCover = 8 * replay.MaxEvents
)

// saves is the folder of the person's games. A file has a cover on its first line and a replay on its second.
// It holds every secret, so the page is given nothing of it but a listing.
type saves string

type cover struct {
	Format int `json:"format"`
	summary
	progress
}

// summary is what the person may know of a game without opening it.
type summary struct {
	Name   string `json:"name"`
	Sides  []side `json:"sides"`
	Person int    `json:"person"`
	Turn   int    `json:"turn"`
	// Result is empty until the game is over or stopped.
	Result string `json:"result"`
}

type listing struct {
	Game  string    `json:"game"`
	Title string    `json:"title"`
	Saved time.Time `json:"saved"`
	summary
	// Fault says why the file cannot be read, if it cannot.
	Fault string `json:"fault,omitempty"`
}

var (
	errGone     = refuse(protocol.NotFound, "the server no longer has this game")
	errOvertook = refuse(protocol.IllegalAction, "this game has been played on in another window")
)

// path refuses any name that is not that of a file in the folder.
func (s saves) path(id string) (string, error) {
	name := id + saveSuffix
	if s == "" || !filepath.IsLocal(name) || filepath.Base(name) != name || len(name) > 255 || strings.ContainsRune(name, 0) {
		return "", errGone
	}
	return filepath.Join(string(s), name), nil
}

// read returns a game's cover and, if asked, its replay. The error is errGone or a [*configs.Error].
func (s saves) read(id string, whole bool) (*cover, *replay.Game, error) {
	path, err := s.path(id)
	if err != nil {
		return nil, nil, err
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, errGone
	} else if err != nil {
		return nil, nil, &configs.Error{Cause: err.Error()}
	}
	defer file.Close()
	damaged := func(cause any) error {
		return &configs.Error{Source: path, Cause: fmt.Sprint("this saved game is damaged, and has been left as it is: ", cause)}
	}
	c, lines := new(cover), json.NewDecoder(io.LimitReader(file, maxCover))
	switch err := lines.Decode(c); {
	case c.Format > saveFormat:
		return nil, nil, &configs.Error{Source: path, Cause: fmt.Sprintf("has format %d, but this version of Skirmish reads format %d", c.Format, saveFormat)}
	case err != nil:
		return nil, nil, damaged(err)
	case c.Format < 1 || c.Person < 0 || c.Person >= len(c.Sides):
		return nil, nil, damaged("its first line is no cover")
	case !whole:
		return c, nil, nil
	}
	recorded, err := replay.NewReader(io.MultiReader(lines.Buffered(), file), "").Read()
	switch {
	case err != nil:
		return nil, nil, damaged(err)
	case len(recorded.Agents) != len(c.Sides) || !slices.IsSorted(c.Orders) ||
		slices.ContainsFunc(c.Orders, func(n int) bool { return n < 0 || n >= len(recorded.Actions) }):
		return nil, nil, damaged("its cover does not fit its replay")
	}
	return c, recorded, nil
}

// overtook reports whether another server has changed or deleted a game since that revision. A damaged file is no
// reason to give up the game in hand: saving reports it.
func (s saves) overtook(id string, revision int) bool {
	if revision == 0 {
		return false
	}
	c, _, err := s.read(id, false)
	return errors.Is(err, errGone) || err == nil && c.Revision != revision
}

// write stores the next revision of a game, unless another server has stored it, or deleted the game.
func (s saves) write(id string, c *cover, whole *replay.Game) error {
	path, err := s.path(id)
	if err != nil {
		return errors.New("there is no folder for them (skirmish view takes one as --saves)")
	}
	first, err := json.Marshal(c)
	if err != nil {
		return err
	}
	second, err := whole.Line()
	if err != nil {
		return err
	}
	return s.locked(func() error {
		switch old, _, err := s.read(id, false); {
		case errors.Is(err, errGone) && c.Revision == 1:
		case err != nil:
			return err
		case old.Revision != c.Revision-1:
			return errOvertook
		}
		return wholefile.WritePrivate(path, fmt.Appendf(nil, "%s\n%s\n", first, second))
	})
}

func (s saves) remove(id string) error {
	path, err := s.path(id)
	if err != nil {
		return err
	}
	err = s.locked(func() error { return os.Remove(path) })
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return &configs.Error{Cause: err.Error()}
	}
	return nil
}

// locked keeps other servers from changing the folder meanwhile.
func (s saves) locked(change func() error) error {
	if err := os.MkdirAll(string(s), 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(string(s), ".lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	return change()
}

// list has the latest first.
func (s saves) list() (map[string][]listing, error) {
	entries, err := os.ReadDir(string(s))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, &configs.Error{Cause: err.Error()}
	}
	games := []listing{}
	for _, entry := range entries {
		id, ok := strings.CutSuffix(entry.Name(), saveSuffix)
		info, err := entry.Info()
		if !ok || err != nil || !info.Mode().IsRegular() {
			continue
		}
		l := listing{Game: id, Saved: info.ModTime()}
		if c, _, err := s.read(id, false); err != nil {
			l.Fault = err.Error()
		} else {
			l.Title, l.summary = titleOf(c.Name), c.summary
		}
		games = append(games, l)
	}
	slices.SortFunc(games, func(a, b listing) int { return cmp.Or(b.Saved.Compare(a.Saved), cmp.Compare(a.Game, b.Game)) })
	return map[string][]listing{"games": games}, nil
}
