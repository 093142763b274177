package protocol

import "sort"

// Nobody knows how many games will end, or what a recorded one will hold, before they are played. These allowances
// stand in when a reply is sized beforehand, and together they are ample for the shipped configs.
const (
	decisionsPerGame = 16
	outcomeBytes     = 1024
	recordedRowBytes = 4096
)

const (
	// maxOutcomeBytes is over twice the longest outcome of a shipped config. A longer one lists more warriors, and so
	// takes more decisions to reach.
	maxOutcomeBytes = 4096
	// smallReply is not counted towards Limits.ReplyMemory, so that a busy server still steps small batches.
	smallReply = 1 << 20
)

// replySize estimates the reply that gives so many steps of so many games.
func (b *batch) replySize(games, steps int) int64 {
	seats, obs := int64(len(b.spec.Seats)), int64(b.spec.ObsSize)
	const small = 16 // the seat, the flags, and a rollout's action, logp and value
	row := obs + int64(b.spec.Actions) + 4*seats + small
	if b.options.AllObs {
		row += seats * obs
	}
	if b.options.FullObs {
		row += obs
	}
	rows := int64(games) * int64(steps)
	finals := rows / decisionsPerGame
	if limit := b.options.MaxSteps; limit > 0 { // truncation can end every game at once
		finals = max(finals, int64(games)*int64(1+(steps-1)/limit))
	}
	return rows*row + finals*(seats*obs+outcomeBytes)
}

func (b *batch) rolloutSize(steps int) int64 {
	size := b.replySize(b.Len(), steps) + int64(b.Len()*len(b.spec.Seats)*(b.spec.ObsSize+4))
	return size + int64(b.recorded(b.Len()))*int64(steps)*recordedRowBytes
}

// largestRollout is rolloutSize if every step of every game were its last.
func (b *batch) largestRollout(steps int) int64 {
	return b.rolloutSize(steps) + int64(b.Len())*int64(steps)*int64(len(b.spec.Seats)*b.spec.ObsSize+maxOutcomeBytes)
}

// hasRoom reports whether a reply of some size in msgpack is within the limit in the request's encoding.
func (s *Session) hasRoom(size int64) bool { return size*s.reply.growth() <= int64(s.service.maxReply) }

// longestRollout returns the most steps whose reply is expected to fit.
func (s *Session) longestRollout(b *batch) int {
	return sort.Search(s.service.maxReply/b.Len(), func(steps int) bool { return !s.hasRoom(b.rolloutSize(steps + 1)) })
}

func (s *Session) checkStepFits(b *batch, games int) error {
	if size := b.replySize(games, 1); !s.hasRoom(size) {
		return refuse(Limit, "a step of %d games could take %d bytes, over the limit of %d for a reply",
			games, size*s.reply.growth(), s.service.maxReply)
	}
	return nil
}

// batchToStep is batchOf for a request whose reply is a Step. It makes room for that reply.
func (s *Session) batchToStep(r *request) *batch {
	b := s.batchOf(&r.fields)
	if b == nil {
		return nil
	}
	if r.err = s.checkStepFits(b, b.Len()); r.err == nil {
		r.err = s.reserve(b.replySize(b.Len(), 1))
	}
	if r.err != nil {
		return nil
	}
	return b
}

// reserve raises the session's share of Limits.ReplyMemory to cover a reply that fits. The share outlasts the request,
// because the buffers do, and so a client that repeats a request is never refused halfway through its training.
func (s *Session) reserve(size int64) error {
	need := int(size * s.reply.growth())
	if need <= max(s.reserved, smallReply) {
		return nil
	}
	if err := s.service.replyMemory.take(need - s.reserved); err != nil {
		return err
	}
	s.reserved = need
	return nil
}

// reserveOnly sets the session's share to the size of what it holds, whatever the limit.
func (s *Session) reserveOnly(size int) {
	if size <= smallReply {
		size = 0
	}
	if size != s.reserved {
		s.service.replyMemory.give(s.reserved - size)
		s.reserved = size
	}
}
