package protocol

import (
	"sort"

	"github.com/skirmish/skirmish/env"
)

// Nobody knows how many games will end before they are played. These allowances stand in when a reply is sized
// beforehand, and together they are ample for the shipped configs.
const (
	decisionsPerGame = 16
	outcomeBytes     = 1024
)

const (
	// maxOutcomeBytes is more than the longest outcome of a shipped config takes.
	maxOutcomeBytes = 1792
	// smallMessage is not counted towards the limits on memory, so that a busy server still steps small batches.
	smallMessage = 1 << 20
	// recordingBytes is what one of Limits.RecordedGames stands for. It holds any game of a shipped config.
	recordingBytes = 512 << 10
	// configTextBytes of a config can take as much memory, once parsed, as a scenario does.
	configTextBytes = 2 << 10
)

// A forecast sizes a reply before its games are played, in bytes of msgpack.
type forecast struct {
	expected int64
	// largest is the size if every game ends that can.
	largest int64
}

// forecast sizes the reply that gives so many steps of the batch, in which at most so many games end.
func (b *batch) forecast(steps int, endings int64) forecast {
	games, seats, obs := int64(len(b.actions)), int64(len(b.spec.Seats)), int64(b.spec.ObsSize)
	const (
		small = 16  // the seat, the flags, and a rollout's action, logp and value
		keys  = 256 // and the tensors' headers
	)
	row := obs + int64(b.spec.Actions) + 4*seats + small
	if b.options.AllObs {
		row += seats * obs
	}
	if b.options.FullObs {
		row += obs
	}
	rows := games * int64(steps)
	finals := rows / decisionsPerGame
	if limit := b.options.MaxSteps; limit > 0 { // truncation can end every game at once
		finals = max(finals, games*int64(1+(steps-1)/limit))
	}
	return forecast{
		expected: rows*row + finals*(seats*obs+outcomeBytes),
		largest:  keys + rows*row + endings*(seats*obs+maxOutcomeBytes),
	}
}

func (b *batch) forecastRollout(steps int) forecast {
	f := b.forecast(steps, int64(b.Len())*int64(steps))
	last := int64(b.Len() * len(b.spec.Seats) * (b.spec.ObsSize + 4))
	return forecast{f.expected + last, f.largest + last}
}

// hasRoom reports whether a reply of some size in msgpack is within the limit in the request's encoding.
func (s *Session) hasRoom(size int64) bool { return size*s.reply.growth() <= int64(s.service.maxReply) }

// longestRollout returns the most steps whose reply is expected to fit.
func (s *Session) longestRollout(b *batch) int {
	return sort.Search(s.service.maxReply/b.Len(), func(steps int) bool { return !s.hasRoom(b.forecastRollout(steps + 1).expected) })
}

func (s *Session) checkStepFits(b *batch) error {
	if size := b.forecast(1, 0).expected; !s.hasRoom(size) {
		return refuse(Limit, "a step of %d games could take %d bytes, over the limit of %d for a reply",
			len(b.actions), size*s.reply.growth(), s.service.maxReply)
	}
	return nil
}

// move calls play, which moves b's games and writes a reply that is expected to fit. If only playing will show whether
// there is room for the reply or the recordings, a refusal puts the games back. Otherwise none can follow the move.
func (s *Session) move(b *batch, f forecast, play func() error) (err error) {
	expected := int(f.expected * s.reply.growth())
	if err := s.replies.Raise(expected); err != nil {
		return err
	}
	// Room that is unlikely to be needed comes only from half of the memory, to leave the rest for real needs.
	sure := s.hasRoom(f.largest) && s.replies.raiseWithin(int(f.largest*s.reply.growth()), s.replies.quota.limit/2) == nil
	if sure && !b.options.Record {
		err = play()
	} else {
		err = b.Try(func() error {
			if err := play(); err != nil {
				return err
			}
			return s.admitReply()
		})
	}
	if b.options.Record {
		b.recordings.set(b.recordedGames(b.RecordedBytes()))
	}
	b.DropFinals()
	s.freeUnloaded(b)
	if err == nil {
		s.standing = max(s.standing, expected)
	}
	return err
}

// admitReply finds room for the reply that has been written.
func (s *Session) admitReply() error {
	if size := s.reply.size(); size > s.service.maxReply {
		return refuse(Limit, "the reply would take %d bytes, over the limit of %d", size, s.service.maxReply)
	}
	return s.replies.Raise(s.reply.size())
}

// dropBuffers gives up the session's standing share of Limits.ReplyMemory, with what it paid for.
func (s *Session) dropBuffers() { s.standing, s.trajectory = 0, env.Rollout{} }

// recordedGames returns how many of Limits.RecordedGames a batch that records counts as.
func (b *batch) recordedGames(bytes int) int {
	return max(len(b.actions), (bytes+recordingBytes-1)/recordingBytes)
}

// afford is the batch's env.Options.Afford.
func (b *batch) afford(bytes int) error {
	if b.recordings.Raise(b.recordedGames(bytes)) != nil {
		return refuse(Limit, "this batch's recordings would grow past the server's limit of %d recorded games, of %d KiB each "+
			"(reset its longest games, or record fewer)", b.recordings.quota.limit, recordingBytes>>10)
	}
	return nil
}

// admitScenario calls add, which may give the batch one more scenario to keep, if the service has room for that.
func (b *batch) admitScenario(add func() error) error {
	recount := func() { b.configs.set(b.configText + b.Scenarios()) }
	recount()
	if err := b.configs.Raise(b.configs.held + 1); err != nil {
		return err
	}
	defer recount()
	return add()
}
