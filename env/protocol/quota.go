package protocol

import "sync"

// A quota counts something that all sessions draw on.
type quota struct {
	what  string
	limit int

	mu   sync.Mutex
	used int
}

// take claims n, or nothing if that would pass the limit.
func (q *quota) take(n int) error { return q.takeWithin(n, q.limit) }

func (q *quota) takeWithin(n, limit int) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if n > limit-q.used {
		return refuse(Limit, "the server's limit on %s is %d: %d are in use, and this needs %d more", q.what, limit, q.used, n)
	}
	q.used += n
	return nil
}

func (q *quota) give(n int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.used -= n
}

// A Share is one holder's part of a limit that all sessions draw on. It is not safe for concurrent use.
type Share struct {
	quota *quota
	// free is the most that may be held without being counted.
	free, held int
}

// Raise makes the share at least n, or refuses with [Limit] and leaves it as it was.
func (s *Share) Raise(n int) error { return s.raiseWithin(n, s.quota.limit) }

func (s *Share) raiseWithin(n, limit int) error {
	if n <= max(s.held, s.free) {
		return nil
	}
	if err := s.quota.takeWithin(n-s.held, limit); err != nil {
		return err
	}
	s.held = n
	return nil
}

// Release gives the whole share back.
func (s *Share) Release() { s.set(0) }

// set makes the share n, whatever the limit.
func (s *Share) set(n int) {
	if n <= s.free {
		n = 0
	}
	if n != s.held {
		s.quota.give(s.held - n)
		s.held = n
	}
}
