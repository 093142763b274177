package tabletop

import (
	"crypto/rand"
	"slices"
	"sync"
)

// maxGames bounds the server's memory. One more takes the place of the game that has gone longest without a request.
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

func (s *shelf) add(g *game) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.games) == maxGames {
		s.games = slices.Delete(s.games, 0, 1)
	}
	g.id = rand.Text()
	s.games = append(s.games, g)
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
