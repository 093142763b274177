package gauntlet

// Suite names these games. Whatever changes one of them, be it a rule, a force or an opponent, needs the next version.
const Suite = "gauntlet-v4"

// Games is the length of each match.
const Games = 500

// The suite is a match for each scenario, kind of forces and tier.
var (
	scenarios = []string{"assassin", "assassin-patrol", "assassination", "ratrace", "snatch"}
	forces    = []struct {
		name     string
		settings map[string]any
	}{
		{"stock", nil},
		{"test", map[string]any{"random_forces": true, "split": "test"}},
	}
	tiers = []string{"random", "champion:easy", "scripted", "champion"}
)
