package cli

import (
	"slices"

	"al.essio.dev/pkg/shellescape"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/training"
)

// poolWeight gives one guest a fifth of the games, since the shipped weights add up to 1.
const poolWeight = 0.25

// addPool adds those agents of --pool that the settings do not have.
func (f *trainFlags) addPool(s *setup) (err error) {
	pool := slices.Clone(s.training.Pool)
	for _, name := range f.pool {
		if !slices.ContainsFunc(pool, func(g training.Guest) bool { return g.Agent == name }) {
			pool = append(pool, training.Guest{Agent: name, Weight: poolWeight})
		}
	}
	if len(pool) == len(s.training.Pool) {
		return nil
	}
	var entries []any
	for _, guest := range pool {
		entries = append(entries, configs.Map(guest))
	}
	if s.doc, err = s.doc.WithMap("--pool", map[string]any{"training.pool": entries}); err != nil {
		return err
	}
	return s.decodeTraining()
}

// checkChildren refuses an opponent that would start a process, unless a flag names it: a scenario file or a run folder
// may be a stranger's. It also settles f.children.
func (f *trainFlags) checkChildren(s *setup) error {
	typed := slices.Concat([]string{f.against}, f.pool, f.opponentsSet(s))
	for i, name := range opponentsOf(s.training) {
		key := "pool"
		if i == 0 {
			key = "against"
		}
		if !childName.MatchString(name) {
			continue
		}
		if !slices.Contains(typed, name) {
			return s.doc.Locate(configs.Errorf("training."+key, "this would start a process, which only a flag may ask for (if you trust it, add --%s %s)",
				key, shellescape.Quote(name)))
		}
		f.children = append(f.children, "--"+key, name)
	}
	return nil
}

// opponentsOf lists against, and then the pool.
func opponentsOf(c training.Config) []string {
	names := []string{c.Against}
	for _, guest := range c.Pool {
		names = append(names, guest.Agent)
	}
	return names
}

// opponentsSet returns the opponents that --set names with no help from a file.
func (f *trainFlags) opponentsSet(s *setup) (names []string) {
	for _, setting := range f.settings {
		var c training.Config
		doc, err := configs.Named(s.doc.Name())
		if err == nil {
			doc, err = doc.WithSetting("--set", setting)
		}
		if err == nil && doc.DecodeTraining(&c) == nil {
			names = append(names, opponentsOf(c)...)
		}
	}
	return names
}
