// Package protocol answers the requests of docs/protocol.md, in msgpack or JSON, with no network and no files.
//
// A carrier, such as package server, opens a Session for each client of a Service and passes messages through it.
// No message can crash the program or take memory beyond the limits, and a refused one changes nothing.
package protocol

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"log"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/env/internal/wire"
	"github.com/skirmish/skirmish/env/replay"
	"github.com/skirmish/skirmish/rules/roster"
)

// Version is the protocol's number. It rises only if an existing client would break.
const Version = 1

// Limits on one message, in bytes.
const (
	MaxRequest = 64 << 20
	MaxReply   = 256 << 20
)

const (
	// maxHello is all that a client may send before it has given the token.
	maxHello = 4 << 10
	// maxBatches bounds what a connection's batches cost beyond their games: configs, and workers' scratch space.
	maxBatches = 1024
	// maxPolicies has room for a large league of past opponents.
	maxPolicies = 256
)

// Limits bound what all of a service's sessions hold together. A zero field takes its value from DefaultLimits.
type Limits struct {
	Sessions int
	// Games counts a game once more for each 8 KiB of its observations.
	Games int
	// RecordedGames counts the games of batches that record, each of which grows to many times a plain game's size.
	// A batch of unusually long games counts as one for each 512 KiB of its recordings.
	RecordedGames int
	// Configs counts the configs that batches play or will play next, each of which takes as much as ten games.
	Configs int
	// PolicyBytes is the total size of the policy files loaded.
	PolicyBytes int
	// ReplyMemory is the total size, in bytes, of the sessions' large replies. It also caps MaxReply.
	ReplyMemory int
	// RequestMemory is the total size, in bytes, of the large requests that carriers hold. See [Service.RequestShare].
	RequestMemory int
}

// DefaultLimits keeps a full service within a few gigabytes.
func DefaultLimits() Limits {
	return Limits{
		Sessions: 256, Games: 262_144, RecordedGames: 4096, Configs: 16_384,
		PolicyBytes: 512 << 20, ReplyMemory: 2000 << 20, RequestMemory: 512 << 20,
	}
}

// Config sets up a Service. Its agents are handed in, so that a program links only those that it offers.
type Config struct {
	// Agent returns the built-in agent of a name, as agents.Named does. Names come from clients, so it must not read
	// files. If it is nil, there are no built-in agents.
	Agent func(name string, s *env.Scenario) (env.Agent, error)
	// Guided is Agent for a name that may have a loaded policy's in it, as agents.Guided is. If it is nil, only a
	// built-in agent can guide a search.
	Guided func(name string, s *env.Scenario, guide func(string, *env.Scenario) (env.Agent, error)) (env.Agent, error)
	// Policy makes an agent of a policy file, and returns a scenario that it plays, as agents.Decode does. It must
	// keep no reference to the bytes. If it is nil, load is refused.
	Policy func(file []byte) (env.Critic, *env.Scenario, error)
	// Token, if not empty, must be given in each session's first request.
	Token string
	// Version is the program's version, which hello reports.
	Version string
	// Workers is how many goroutines share one request. 0 stands for GOMAXPROCS.
	Workers int
	Limits  Limits
	// Log takes the faults that clients see as "internal", with their stacks. If it is nil, the standard logger does.
	Log *log.Logger
}

// A Service is what sessions share: agents, the token and the limits. It is safe for concurrent use.
type Service struct {
	config   Config
	maxReply int

	sessions, games, recordedGames, configs, policyBytes, replyMemory, requestMemory quota
}

// NewService returns a service with no sessions.
func NewService(config Config) *Service {
	given, usual := config.Limits, DefaultLimits()
	config.Log = cmp.Or(config.Log, log.Default())
	replyMemory := cmp.Or(given.ReplyMemory, usual.ReplyMemory)
	return &Service{
		config:        config,
		maxReply:      min(MaxReply, replyMemory),
		replyMemory:   quota{what: "memory for replies", limit: replyMemory},
		requestMemory: quota{what: "memory for requests", limit: cmp.Or(given.RequestMemory, usual.RequestMemory)},
		sessions:      quota{what: "connections", limit: cmp.Or(given.Sessions, usual.Sessions)},
		games:         quota{what: "games", limit: cmp.Or(given.Games, usual.Games)},
		recordedGames: quota{what: "recorded games", limit: cmp.Or(given.RecordedGames, usual.RecordedGames)},
		configs:       quota{what: "configs", limit: cmp.Or(given.Configs, usual.Configs)},
		policyBytes:   quota{what: "bytes of policies", limit: cmp.Or(given.PolicyBytes, usual.PolicyBytes)},
	}
}

// RequestShare returns an empty share of Limits.RequestMemory, which a carrier raises as a request's bytes arrive.
func (s *Service) RequestShare() Share { return Share{quota: &s.requestMemory, free: smallMessage} }

// HasToken reports whether clients need a token.
func (s *Service) HasToken() bool { return s.config.Token != "" }

// accepts compares hashes, so that the time taken tells neither the token's bytes nor its length.
func (s *Service) accepts(token string) bool {
	got, want := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(s.config.Token))
	return !s.HasToken() || subtle.ConstantTimeCompare(got[:], want[:]) == 1
}

// Hello is the reply to hello.
type Hello struct {
	Protocol int    `json:"protocol"`
	Version  string `json:"version"`
	// Scenarios lists the names that make takes.
	Scenarios []string `json:"scenarios"`
	// Limits has the names that docs/server.md lists.
	Limits map[string]int `json:"limits"`
}

func (s *Service) hello() Hello {
	hello := Hello{Protocol: Version, Version: s.config.Version, Limits: map[string]int{
		"request_bytes": MaxRequest, "reply_bytes": s.maxReply, "nesting": wire.MaxDepth, "config_bytes": configs.MaxSize,
		"force_bytes":  roster.MaxSize,
		"replay_bytes": replay.MaxSize, "batch_games": env.MaxGames, "batches": maxBatches, "policies": maxPolicies,
		"connections": s.sessions.limit, "games": s.games.limit, "recorded_games": s.recordedGames.limit,
		"configs": s.configs.limit, "policy_bytes": s.policyBytes.limit, "reply_memory": s.replyMemory.limit, "request_memory": s.requestMemory.limit,
	}}
	for _, listing := range env.Catalogue() {
		hello.Scenarios = append(hello.Scenarios, listing.Name)
	}
	return hello
}
