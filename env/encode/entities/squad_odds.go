package entities

import (
	"cmp"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/scan"
	"github.com/skirmish/skirmish/rules/table"
)

// An attack is the wounds, in 216ths, that one side may expect to cause another in the squad game.
type attack struct {
	// steady and charging are of a round of combat. For a whole unit they are harm.
	steady, charging int32
	volley
}

// A volley is a turn's shooting: by whether the firer has moved, whether the target has cover, and band.
type volley [2][2]scan.Bands

type matchup struct{ by, at fighter }

// attackOf is valid until the next call.
func (s *Scene) attackOf(by, at fighter) *attack {
	if !scatters(by.card) {
		at.state &^= 0xff << sizeAt
	}
	key, hash := matchup{by, at}, at.hash(by.hash(0))
	a := s.attacks.find(key, hash)
	if a == nil {
		a, s.pair = s.attacks.add(key, hash), [2]rules.Model{by.model(0), at.model(1)}
		a.workOut(&s.pair[0], &s.pair[1], by.spent(), int(at.size()))
	}
	return a
}

// scatters reports whether the size of a target matters to any of a card's guns.
func scatters(c *rules.Card) bool {
	var all rules.WeaponRule
	for i := range c.Missiles {
		all |= c.Missiles[i].Rules
	}
	return all&(rules.Blast|rules.Template) != 0
}

// workOut fills in one model's part in its unit's attack.
func (a *attack) workOut(m, target *rules.Model, lostGuns uint16, crowd int) {
	w, hits := &commoner.Melee[0], 7-rules.HitNeed(m.WS, target.WS)
	if len(m.Melee) > 0 {
		w = &m.Melee[0]
	}
	if target.Is(rules.Skimmer) {
		hits = 1
	}
	if each, attacks := hits*target.Harm(w, w.MeleeStrength(m.S), 0), int(m.A)+min(len(m.Melee)/2, 1); !tank(m) && m.A > 0 {
		a.steady, a.charging = int32(attacks*each), int32((attacks+1)*each)
	}
	// A vehicle fires the best mode of every gun, unless it is slow and has moved. Anyone else fires his best gun.
	vehicle := m.Is(rules.Vehicle)
	var gun volley
	for i := 0; i < len(m.Missiles) && !m.Has(rules.Shaken); i++ {
		w := &m.Missiles[i]
		for cover, save := range [...]int8{target.Cover, min(cmp.Or(target.Cover, usualCover), usualCover)} {
			each := shotHits(m, w, crowd) * target.Harm(w, w.StrengthFor(m.S), save) * int(^lostGuns>>i&1)
			for band := range bands {
				gap := min(table.Dist(band+1)*pace, max(w.Range, table.Dist(band)*pace+pace/2))
				gun[0][cover][band] = max(gun[0][cover][band], int32(each*w.ShotsAt(gap, false)))
				gun[1][cover][band] = max(gun[1][cover][band], int32(each*w.ShotsAt(gap, !vehicle)))
			}
		}
		if i+1 < len(m.Missiles) && (!vehicle || m.Missiles[i+1].Has(rules.OtherMode)) {
			continue
		}
		for band := range bands {
			for cover := range 2 {
				sum, moving := &a.volley, gun[1][cover][band]
				if sum[0][cover][band] += gun[0][cover][band]; m.Is(rules.Fast | rules.Walker) {
					moving += sum[1][cover][band]
				}
				sum[1][cover][band] = max(sum[1][cover][band], moving)
			}
		}
		gun = volley{}
	}
}

// shotHits returns the hits, in sixths, that one shot is expected to score.
func shotHits(m *rules.Model, w *rules.Weapon, crowd int) int {
	hits := 7 - rules.ShootNeed(m.BS)
	switch {
	case w.Has(rules.Template):
		return 6 * min(crowd, 3)
	case w.Has(rules.Blast):
		return hits * (crowd + 1) / 2
	case w.Has(rules.TwinLinked):
		return hits + hits*(6-hits)/6
	}
	return hits
}

// A duel is the acting unit's attack on an enemy unit, and that unit's on it.
type duel struct{ dealt, taken attack }

// duelWith works a duel out the first time that it is needed in a decision.
func (s *Scene) duelWith(e *entity) *duel {
	unit := uint8(e.model.Unit) % maxUnits
	d := &s.duels[unit]
	if s.weighed>>unit&1 == 0 {
		s.weighed |= 1 << unit
		s.addUp(s.actor, e, &d.dealt)
		s.addUp(e, s.actor, &d.taken)
	}
	return d
}

func (s *Scene) addUp(by, at *entity, sum *attack) {
	*sum = attack{}
	target, state := s.fighterOf(at.model), s.fighterOf(by.model).state&^(0xff<<sizeAt)
	for id, count := range s.View.Units[by.model.Unit].Groups() {
		a, alike := s.attackOf(fighter{s.View.Models[id].Card, state}, target), int32(count)
		sum.steady, sum.charging = sum.steady+alike*a.steady, sum.charging+alike*a.charging
		to, from := &sum.volley, &a.volley
		for band := 0; band < bands && from[0][0][band] != 0; band++ {
			to[0][0][band] += alike * from[0][0][band]
			to[0][1][band] += alike * from[0][1][band]
			to[1][0][band] += alike * from[1][0][band]
			to[1][1][band] += alike * from[1][1][band]
		}
	}
	loss := at.loss()
	sum.steady, sum.charging = loss.of(sum.steady), loss.of(sum.charging)
}

// A loss turns a unit's wounds into harm, by what its models cost.
type loss struct {
	most int32
	rate int64
}

func (e *entity) loss() loss {
	return loss{e.life * oneWound, int64(uint32(e.price) << 10 / uint32(e.life*woundPrice))}
}

func (l loss) of(wounds int32) int32 { return int32(int64(min(wounds, l.most)) * l.rate >> 10) }

// waysUpTo returns the ways in 36 for two dice to come to no more than n.
func waysUpTo(n int8) int {
	return [...]int{0, 0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36}[min(max(n, 0), 12)]
}
