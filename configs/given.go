package configs

import (
	"reflect"
	"slices"
)

// A Reconciler is a config with settings that can rule one another out. It is told which of them the user gave, so
// that it can honour or refuse those, and let the defaults give way.
type Reconciler interface {
	Reconcile(Given) error
}

// Given tells which settings the user gave. A layer that spells out every setting, as [Marshal] and [Map] do, holds
// the defaults that gave way too, so it counts as giving none. A setting that is newer than the first
// release has the tag added:"true", since the configs written until then spell out all but it.
type Given struct{ layers []layer }

// Given returns what the user gave of a config, of which blank is the zero value.
func (d *Document) Given(blank any) Given {
	settings, first := Map(blank), len(d.layers)
	for _, f := range fields(reflect.Indirect(reflect.ValueOf(blank)).Type()) {
		if f.tag.Get("added") != "" {
			delete(settings, f.name)
		}
	}
	for first > 0 && !d.layers[first-1].stock && !d.layers[first-1].spellsOut(nil, settings) {
		first--
	}
	return Given{d.layers[first:]}
}

func (l *layer) spellsOut(path []string, value any) bool {
	section, isSection := value.(map[string]any)
	for key, inner := range section {
		if !l.spellsOut(append(slices.Clip(path), key), inner) {
			return false
		}
	}
	return isSection || Given{[]layer{*l}}.layerOf(path) > 0
}

// layerOf counts from 1 the last layer that gave a setting or a part of it. It is 0 if none did.
func (g Given) layerOf(path []string) int {
	for i, l := range slices.Backward(g.layers) {
		for _, e := range slices.Backward(l.edits) {
			if _, depth, final := e.reach(path); depth == len(path) {
				return i + 1
			} else if final {
				return 0
			}
		}
	}
	return 0
}

// Has reports whether the user gave the setting at a path such as "forces[2]", or any part of it.
func (g Given) Has(path string) bool { return g.layerOf(splitPath(path)) > 0 }

// Brought reports whether an entry of a top-level list came in a file of its own. Its author knew nothing of the
// scenario, so the settings that the user did not give should make room for it.
func (g Given) Brought(key string) bool {
	return slices.ContainsFunc(g.layers, func(l layer) bool { return len(l.edits) == 1 && l.edits[0].whole && l.edits[0].under(key) })
}

// Overrides reports whether the user gave the setting at path in a later layer than the other.
func (g Given) Overrides(path, other string) bool {
	return g.layerOf(splitPath(path)) > g.layerOf(splitPath(other))
}

// Refuse returns a fault if the user gave the setting at path and it is unused, and otherwise nil. The reason should
// end with a cure.
func (g Given) Refuse(path string, unused bool, reason string) error {
	if unused && g.Has(path) {
		return Errorf(path, "this would have no effect, since %s", reason)
	}
	return nil
}
