package training

import (
	"fmt"
	"time"

	"github.com/skirmish/skirmish/agents/kernel"
	"github.com/skirmish/skirmish/agents/network"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
)

// Config is the training section of a scenario file. docs/training.md explains each setting.
type Config struct {
	Steps int           `yaml:"steps" min:"0" doc:"Decisions to learn from; 0 trains until the time is up"`
	Time  time.Duration `yaml:"time" min:"0s" doc:"Cap on the whole run, closing scores included; 0s for none"`

	Network string `yaml:"network,omitempty" oneof:"entity|mlp" doc:"The architecture; if unset, entity with random_forces or with no flat encoding, and otherwise mlp"`
	Hidden  []int  `yaml:"hidden" min:"1" max:"8" doc:"Widths of the hidden layers, each a multiple of 16; left as shipped, an entity network has 32, 64, 64 and 32"`
	Start   string `yaml:"start" doc:"champion, or a policy file, to go on from; it brings its own network, and is not cloned first"`

	Reward policy.Reward `yaml:"reward" oneof:"return|win" doc:"What a game pays: the scenario's return, or the win alone, as a score counts it"`

	Batch        int     `yaml:"batch" min:"1" max:"1048576" doc:"Decisions gathered for each update, roughly: games are played to the end"`
	Minibatch    int     `yaml:"minibatch" min:"16" max:"16384" doc:"Decisions in one step of the optimiser"`
	Epochs       int     `yaml:"epochs" min:"1" max:"100" doc:"Passes over each batch"`
	Optimiser    string  `yaml:"optimiser" oneof:"adam|muon" doc:"What steps the hidden layers; Adam steps the rest"`
	LearningRate float64 `yaml:"learning_rate" min:"0" max:"1" doc:"The rate as PPO starts; it falls to zero by the end"`
	MaxGradNorm  float64 `yaml:"max_grad_norm" min:"0.000001" doc:"A longer gradient is scaled down to this length"`
	Gamma        float64 `yaml:"gamma" min:"0" max:"1" doc:"Discount for each of a seat's own decisions"`
	Lambda       float64 `yaml:"lambda" min:"0" max:"1" doc:"Generalised advantage estimation: 0 trusts the value head, 1 the game's result"`
	Rerolls      int     `yaml:"rerolls" min:"0" max:"64" doc:"Times that each move's dice are rolled again, to take their luck out of the advantages"`
	Keep         float64 `yaml:"keep" min:"0.01" max:"1" doc:"Part of each batch that PPO learns from: the decisions with the largest advantages, good or bad"`
	Clip         float64 `yaml:"clip" min:"0.001" max:"1" doc:"How far one update may move the ratio of an action's probabilities from 1"`
	Entropy      float64 `yaml:"entropy" min:"0" max:"10" doc:"Weight of the bonus for keeping options open"`
	EntropyDecay float64 `yaml:"entropy_decay" min:"0" max:"1" doc:"Part of that weight that is gone by the end"`
	Secrecy      float64 `yaml:"secrecy" min:"0" max:"10" doc:"Reward given up, for each nat, to keep a secret choice hard to guess"`
	Value        float64 `yaml:"value" min:"0" max:"100" doc:"Weight of the value head's error"`
	ZLoss        float64 `yaml:"z_loss" min:"0" max:"1" doc:"Weight of the cost that keeps logits from drifting far from zero in a long run"`

	Clone      Cloning     `yaml:"clone" doc:"The start, in which the policy copies the scripted agent"`
	Opponents  Opponents   `yaml:"opponents" doc:"How often PPO meets each opponent, as weights"`
	Pool       []Guest     `yaml:"pool,omitempty" max:"64" doc:"Other agents to meet, beside those"`
	Against    string      `yaml:"against" doc:"An agent or policy file to be the only opponent"`
	League     League      `yaml:"league" doc:"The past versions that are kept as opponents"`
	Variations []Variation `yaml:"variations" max:"64" doc:"Other forces, tables or player counts for some of the games"`

	Temperature    float64 `yaml:"temperature" min:"0.01" max:"1" doc:"Divides the logits of the policy that is scored and saved; below 1 it explores less than in training"`
	Selections     int     `yaml:"selections" min:"1" max:"10000" doc:"Times that the policy is scored on held-out games; the best one is kept"`
	SelectionGames int     `yaml:"selection_games" min:"1" max:"1000000" doc:"Games in each of those"`
	FinalGames     int     `yaml:"final_games" min:"1" max:"1000000" doc:"Games against each opponent in the closing table"`
}

// Cloning is the part of a [Config] about copying the scripted agent.
type Cloning struct {
	Share        float64 `yaml:"share" min:"0" max:"1" doc:"Part of the run spent cloning; 0 learns from scratch"`
	LearningRate float64 `yaml:"learning_rate" min:"0" max:"1" doc:"The rate as cloning starts"`
	Weight       float64 `yaml:"weight" min:"0" max:"100" doc:"Weight of the cloning term that PPO then keeps; it falls to zero by the end"`
}

// Opponents weighs whom the policy meets in a game.
type Opponents struct {
	Self     float64 `yaml:"self" min:"0" max:"1000000" doc:"The policy itself, learning in every seat"`
	Past     float64 `yaml:"past" min:"0" max:"1000000" doc:"Its past versions, and most often those that it loses to"`
	Scripted float64 `yaml:"scripted" min:"0" max:"1000000" doc:"The scripted agent"`
	Random   float64 `yaml:"random" min:"0" max:"1000000" doc:"The random agent"`
}

// A Guest is an agent in the league's pool.
type Guest struct {
	Agent  string  `yaml:"agent" doc:"An agent or policy file"`
	Weight float64 `yaml:"weight" min:"0" max:"1000000" doc:"How often it is met, on the scale of the opponents' weights"`
}

// League says which past versions of the policy it goes on meeting.
type League struct {
	Every int `yaml:"every" min:"1" doc:"Steps between one version and the next"`
	Size  int `yaml:"size" min:"1" max:"64" doc:"Versions kept; the one that troubles the policy least makes room"`

	Exploiter int `yaml:"exploiter" min:"0" doc:"Steps for which a copy of each new version trains against it, and then joins the league too; 0 for none"`
}

// DefaultConfig has the defaults of an MLP.
func DefaultConfig() Config {
	return Config{
		Steps:          5_000_000,
		Time:           4*time.Minute + 30*time.Second,
		Hidden:         []int{256, 128},
		Reward:         policy.Return,
		Batch:          32768,
		Minibatch:      1024,
		Epochs:         2,
		Optimiser:      "adam",
		LearningRate:   6e-4,
		MaxGradNorm:    1,
		Gamma:          1,
		Lambda:         0.95,
		Keep:           1,
		Clip:           0.2,
		Entropy:        0.005,
		EntropyDecay:   0.5,
		Secrecy:        0.1,
		Value:          0.5,
		Clone:          Cloning{Share: 0.25, LearningRate: 2e-3},
		Opponents:      Opponents{Self: 0.15, Past: 0.1, Scripted: 0.7, Random: 0.05},
		League:         League{Every: 1_000_000, Size: 6},
		Temperature:    0.5,
		Selections:     4,
		SelectionGames: 1000,
		FinalGames:     4000,
	}
}

// entityConfig has those of an entity network. It is small, so Muon is cheap, and its steps are dear, so it makes the most
// of each.
func entityConfig() Config {
	c := DefaultConfig()
	c.Batch, c.Minibatch, c.Epochs = 8192, 512, 1
	c.Optimiser, c.LearningRate = "muon", 6e-3
	c.Rerolls, c.Keep, c.Entropy = 2, 0.5, 0.01
	c.Clone = Cloning{Share: 0.08, LearningRate: 6e-3}
	return c
}

// Defaults is what a training section is laid over: the defaults of the network that c would train in s. Only c's Network,
// Hidden and Start matter.
func (c Config) Defaults(s *env.Scenario) Config {
	if c.arch(s) == network.Entity {
		return entityConfig()
	}
	return DefaultConfig()
}

// entityHidden stands in for the default Hidden, which is an MLP's. Every entity and option pays for these widths.
var entityHidden = []int{32, 64, 64, 32}

// maxHidden keeps the deepest network of every role within the size of a policy file.
const maxHidden = 1024

var fitWidth = fmt.Sprintf("a multiple of %d from %[1]d to %d", kernel.Lanes, maxHidden)

func unfitWidth(width int) bool {
	return width < kernel.Lanes || width > maxHidden || width%kernel.Lanes != 0
}

// Validate reports a setting that cannot work as a [configs.Error]. The loader has already held each value to
// the bounds in its tags; this covers the rest, and the zeros that a Config made in Go could hold.
func (c Config) Validate() error {
	var faults []error
	refuse := func(wrong bool, key, format string, args ...any) {
		if wrong {
			faults = append(faults, configs.Errorf("training"+key, format, args...))
		}
	}
	for i, width := range c.Hidden {
		refuse(unfitWidth(width), fmt.Sprintf(".hidden[%d]", i), "%d is not %s", width, fitWidth)
	}
	var varied float64
	for i, v := range c.Variations {
		varied += v.Share
		refuse(!(v.Share > 0), fmt.Sprintf(".variations[%d]", i), "it needs a share above 0")
	}
	for i, guest := range c.Pool {
		refuse(guest.Agent == "" || !(guest.Weight > 0), fmt.Sprintf(".pool[%d]", i), "it needs an agent, and a weight above 0")
	}
	refuse(c.Steps <= 0 && c.Time <= 0, ".steps", "the run would never end (give it steps, a time, or both)")
	refuse(varied > 1+1e-9, ".variations", "the shares add up to %.4g, which is more than 1", varied)
	refuse(c.Network != "" && c.Network != network.Entity && c.Network != network.MLP, ".network", "expected entity or mlp, found %.40q", c.Network)
	refuse(c.Reward != policy.Return && c.Reward != policy.Win, ".reward", "expected return or win, found %.40q", c.Reward)
	refuse(c.Optimiser != "adam" && c.Optimiser != "muon", ".optimiser", "expected adam or muon, found %.40q", c.Optimiser)
	refuse(c.League.Size > maxLeague, ".league.size", "expected at most %d, found %d", maxLeague, c.League.Size)
	refuse(c.Against == "" && len(c.Pool) == 0 && c.Opponents.Self+c.Opponents.Past+c.Opponents.Scripted+c.Opponents.Random <= 0,
		".opponents", "there is nobody to play (give one a weight above 0)")
	refuse(min(len(c.Hidden), c.Batch, c.Minibatch, c.Epochs, c.Selections, c.SelectionGames, c.FinalGames) < 1 ||
		min(c.League.Every, c.League.Size) < 1 || min(c.MaxGradNorm, c.Temperature, c.Keep) <= 0,
		"", "a setting that must be positive is not (start from DefaultConfig)")
	return configs.Join(faults...)
}
