package server

import (
	"slices"

	"golang.org/x/sys/unix"

	"github.com/skirmish/skirmish/env/protocol"
)

// maxMapped is how many of a client's files stay mapped. Mapping one afresh costs more than sending its bytes would.
const maxMapped = 4

// sharedMemory is the files that a client has passed over its socket, for replies to be written in.
type sharedMemory struct {
	// offered has the descriptor that came last, until a reply takes it up.
	offered []int
	mapped  []mapping // the one used last comes last
}

type mapping struct {
	inode  uint64
	memory []byte
}

// accept takes the descriptors in a control message. It maps nothing, since a reply may be being written.
func (s *sharedMemory) accept(control []byte) {
	messages, _ := unix.ParseSocketControlMessage(control) // the kernel wrote it
	for _, message := range messages {
		files, _ := unix.ParseUnixRights(&message)
		for _, file := range files {
			s.decline()
			s.offered = append(s.offered, file)
		}
	}
}

func (s *sharedMemory) decline() {
	for _, file := range s.offered {
		_ = unix.Close(file)
	}
	s.offered = s.offered[:0]
}

func (s *sharedMemory) room() []byte {
	if len(s.offered) == 0 {
		return nil
	}
	defer s.decline()
	file := s.offered[0]
	var stat unix.Stat_t
	if !isSafe(file) || unix.Fstat(file, &stat) != nil || stat.Size > protocol.MaxReply {
		return nil
	}
	m := mapping{inode: stat.Ino}
	if i := slices.IndexFunc(s.mapped, func(known mapping) bool { return known.inode == m.inode }); i >= 0 {
		m = s.mapped[i]
		s.mapped = slices.Delete(s.mapped, i, i+1)
	} else {
		var err error
		if m.memory, err = unix.Mmap(file, 0, int(stat.Size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED); err != nil {
			return nil
		}
		s.unmapAllBut(maxMapped - 1)
	}
	s.mapped = append(s.mapped, m)
	return m.memory
}

// isSafe reports whether a file is ordinary memory that cannot shrink. A write to a page that had gone, or to a huge
// one that could not be had, would kill the process.
func isSafe(file int) bool {
	var system unix.Statfs_t
	seals, err := unix.FcntlInt(uintptr(file), unix.F_GET_SEALS, 0)
	return err == nil && seals&unix.F_SEAL_SHRINK != 0 && unix.Fstatfs(file, &system) == nil && system.Type == unix.TMPFS_MAGIC
}

// unmapAllBut keeps the n files used last.
func (s *sharedMemory) unmapAllBut(n int) {
	for len(s.mapped) > n {
		_ = unix.Munmap(s.mapped[0].memory)
		s.mapped = slices.Delete(s.mapped, 0, 1)
	}
}

func (s *sharedMemory) release() {
	s.decline()
	s.unmapAllBut(0)
}
