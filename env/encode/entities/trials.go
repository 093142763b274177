package entities

import (
	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
	"github.com/skirmish/skirmish/rules/warband"
)

// A trial is a way for one warrior to attack another on an empty table. Its harm comes from the rules' own odds, so it
// counts whatever gear and abilities they do.
type trial uint64

const (
	charging trial = iota
	// charged strikes back at a charger.
	charged
	// shooting is the first of the shots: see shot.
	shooting
)

// bands divide a range: for a warrior they are eighths of his longest, and in the squad game 6 inches wide.
const bands = 8

// shot returns the trial of a shot across a gap that is within range. Moved and cover are 1 or 0.
func shot(by *entity, gap table.Dist, moved, cover int) trial {
	band := one(2*gap > by.gun) * bands / 2 // one weapon has only a short range and a long one
	if len(by.model.Missiles) > 1 {
		band = int(max(gap-1, 0) * bands / by.gun)
	}
	return shooting + trial(4*band+2*moved+cover)
}

// harmOf is try, remembered.
func (s *Scene) harmOf(by, at *entity, t trial) int32 {
	pair := uint64(by.serial)<<serialBits | uint64(at.serial)
	word, key := &s.trials[(pair*golden>>(64-trialSlotBits)+uint64(t))%uint64(len(s.trials))], pair<<trialBits|uint64(t)
	if *word>>harmBits != key {
		*word = key<<harmBits | uint64(s.try(s.fighterOf(by.model), s.fighterOf(at.model), t))
	}
	return int32(*word % (1 << harmBits))
}

// grounds are a bare table, and one that is all cover.
var grounds = func() (t [2]table.Table) {
	for i := range t {
		t[i].Clear(table.MaxSide, table.MaxSide)
	}
	t[1].Add(table.Piece{Box: t[1].Bounds().Grow(table.Far / 2), Effects: table.Cover})
	return t
}()

// standUp stages two fighters a gap apart, with the first to act.
func (s *Scene) standUp(by, at fighter, gap table.Dist, cover trial) (m, target *rules.Model) {
	s.pair, s.stage.Table, s.stage.Models = [2]rules.Model{by.model(0), at.model(1)}, &grounds[cover], s.pair[:]
	s.pair[1].At.X = by.card.Radius + at.card.Radius + gap
	return &s.pair[0], &s.pair[1]
}

func (s *Scene) try(by, at fighter, t trial) int32 {
	if t < shooting {
		m, target := s.standUp(by, at, 0, 0)
		s.pair[t].Conditions |= rules.Charged
		return inWounds(warband.MeleeOdds(&s.stage, m, target))
	}
	t -= shooting
	m, target := s.standUp(by, at, 0, t%2)
	target.At.X += longestRange(m) * table.Dist(t/4*2+1) / (2 * bands)
	m.Conditions |= rules.Moved * rules.Condition(t/2%2)
	return inWounds(warband.ShotOdds(&s.stage, m, target))
}

// trySpells returns the most harm that one of a caster's spells does at close quarters, and his best chance to cast one
// that helps.
func (s *Scene) trySpells(by, at fighter) (spell, blessing int8) {
	for i := range by.card.Spells {
		s.standUp(by, at, 0, 0)
		p := warband.SpellOdds(&s.stage, rules.Option{Kind: rules.Cast, Target: rules.ID(i), On: rules.OnSpell})
		if spell = max(spell, harm(inWounds(p.Foes))); p.Helps {
			blessing = max(blessing, Share(p.Cast, warband.Certain))
		}
	}
	return spell, blessing
}

// oneWound is the unit of harm.
const oneWound = warband.OneWound

func inWounds(o warband.Odds) int32 { return int32(o.Wounds()) }
