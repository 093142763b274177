package env

import (
	"cmp"
	"errors"
	"slices"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/roster"
	"github.com/skirmish/skirmish/rules/warband"
)

// A ForceFile holds a player's roster, or one entry of a scenario's forces as YAML or JSON.
type ForceFile struct {
	// Name is what messages call the file.
	Name string
	Data []byte
}

// WithForces gives the first seats of a config the forces in the files. A roster may name what the config defines.
// The notes tell, once each, what the rosters hold that will have no effect. Bad input is a [*configs.Error].
func WithForces(doc *configs.Document, files ...ForceFile) (_ *configs.Document, notes []string, _ error) {
	if len(files) == 0 {
		return doc, nil, nil
	}
	defaults, err := Load(doc.Scenario())
	if err != nil {
		return nil, nil, err
	}
	var define []rules.Ability
	if configs.Takes(defaults.Config(), "define.0.effects") {
		doc.Peek("define", &define)
	}
	glossary, err := warband.NewGlossary(define...)
	if err != nil { // loading tells more, such as a key that was misspelt
		_, fault := LoadDocument(doc)
		return nil, nil, cmp.Or(fault, doc.Locate(err))
	}
	for seat, file := range files {
		refuse := func(cause string) error { return &configs.Error{Source: file.Name, Cause: cause} }
		if !configs.Takes(defaults.Config(), "forces.0") {
			return nil, nil, refuse(doc.Scenario() + " has no list of forces to put this in")
		}
		force, told, err := roster.Read(file.Name, file.Data, glossary)
		var entry any = force
		switch {
		case errors.Is(err, roster.ErrOther):
			if !isEntry(defaults.Config(), file.Data) {
				return nil, nil, refuse(err.Error() + ", nor one entry of " + doc.Scenario() + "'s forces (skirmish config shows some)")
			}
			entry = file.Data
		case err != nil:
			return nil, nil, err
		case !configs.Takes(defaults.Config(), "forces.0.warriors.0.profile"):
			return nil, nil, refuse("this is a Mordheim roster, and " + doc.Scenario() + " is not played with warbands (give one entry of its forces: skirmish config shows some)")
		}
		if doc, err = doc.WithEntry(file.Name, "forces", seat, entry); err != nil {
			return nil, nil, err
		}
		notes = append(notes, slices.DeleteFunc(told, func(note string) bool { return slices.Contains(notes, note) })...)
	}
	return doc, notes, nil
}

// isEntry reports whether most of a file's keys are a force's. Any other file would get a fault for every key.
func isEntry(config any, data []byte) bool {
	root, _ := configs.YAML(data)
	if root == nil { // too large, which is a fault of its own
		return true
	}
	if len(root.Content) == 1 {
		root = root.Content[0]
	}
	if root.ShortTag() != "!!map" {
		return root.ShortTag() == "!!str" && !configs.Takes(config, "forces.0.name") // a scenario's forces may be plain names
	}
	known := 0
	for pair := range slices.Chunk(root.Content, 2) {
		if configs.Takes(config, "forces.0."+pair[0].Value) {
			known++
		}
	}
	return 4*known >= len(root.Content)
}

// Notes tells of any published rule that gave way to the forces, and of what they have that does nothing here.
func (s *Scenario) Notes() []string {
	if r, ok := s.rules.(interface{ Notes() []string }); ok {
		return r.Notes()
	}
	return nil
}
