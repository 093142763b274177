package tabletop

import (
	"slices"
	"sync"
)

// maxGames bounds the server's memory. One more takes the place of the game that has gone longest without a request,
// which comes back from its file if it is the person's.
const maxGames = 16

// shelf holds the games of every open page.
type shelf struct {
	mu sync.Mutex
	// games has the one used last at its end.
	games   []*game
	started int
}

func (s *shelf) nextNumber() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.started++
	return s.started - 1
}

// add returns the game that is shelved, which is another if one of that id came first. A game that could not be saved
// never makes room, since it would be lost.
func (s *shelf) add(g *game) *game {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.games, func(o *game) bool { return o.id == g.id }); i >= 0 {
		return s.games[i]
	}
	if i := slices.IndexFunc(s.games, func(o *game) bool { return o.unsaved.Load() == nil }); i >= 0 && len(s.games) >= maxGames {
		s.games = slices.Delete(s.games, i, i+1)
	}
	s.games = append(s.games, g)
	return g
}

func (s *shelf) find(id string) *game {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.games, func(g *game) bool { return g.id == id })
	if i < 0 {
		return nil
	}
	g := s.games[i]
	s.games = append(slices.Delete(s.games, i, i+1), g)
	return g
}

func (s *shelf) drop(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.games = slices.DeleteFunc(s.games, func(g *game) bool { return g.id == id })
}
