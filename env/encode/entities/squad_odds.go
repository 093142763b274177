package entities

import (
	"cmp"

	"github.com/skirmish/skirmish/rules"
	"github.com/skirmish/skirmish/rules/table"
)

// An attack is the wounds, in 216ths, that one side may expect to cause another in the squad game.
type attack struct {
	// steady and charging are of a round of combat. For a whole unit they are harm.
	steady, charging int32
	volley
}

// A volley is a turn's shooting: by band, whether the firer has moved, and whether the target has cover. The last band is empty.
type volley [bands + 1][2][2]int32

// attackOf is valid until the next call.
func (s *Scene) attackOf(by, at fighter) *attack {
	entry := &s.attacks[at.hash(by.hash(0))>>(64-attackBits)]
	if entry.by != by || entry.at != at {
		entry.attack, s.pair = attack{}, [2]rules.Model{by.model(0), at.model(1)}
		entry.workOut(&s.pair[0], &s.pair[1], by.spent(), int(at.size()))
		entry.by, entry.at = by, at
	}
	return &entry.attack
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
				gun[band][0][cover] = max(gun[band][0][cover], int32(each*w.ShotsAt(gap, false)))
				gun[band][1][cover] = max(gun[band][1][cover], int32(each*w.ShotsAt(gap, !vehicle)))
			}
		}
		if i+1 < len(m.Missiles) && (!vehicle || m.Missiles[i+1].Has(rules.OtherMode)) {
			continue
		}
		for band := range bands {
			for cover := range 2 {
				sum, moving := &a.volley[band], gun[band][1][cover]
				if sum[0][cover] += gun[band][0][cover]; m.Is(rules.Fast | rules.Walker) {
					moving += sum[1][cover]
				}
				sum[1][cover] = max(sum[1][cover], moving)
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
	models, target, alike := s.View.Units[by.model.Unit].Of(s.View.Models), s.fighterOf(at.model), int32(0)
	state := s.fighterOf(by.model).state &^ (0xff << sizeAt)
	for i := range models {
		m := &models[i]
		alike += int32(one(playing(m)))
		if alike == 0 || i+1 < len(models) && models[i+1].Card == m.Card {
			continue
		}
		a := s.attackOf(fighter{m.Card, state}, target)
		sum.steady, sum.charging = sum.steady+alike*a.steady, sum.charging+alike*a.charging
		for band := 0; band < bands && a.volley[band][0][0] != 0; band++ {
			to, from := &sum.volley[band], &a.volley[band]
			to[0][0], to[0][1] = to[0][0]+alike*from[0][0], to[0][1]+alike*from[0][1]
			to[1][0], to[1][1] = to[1][0]+alike*from[1][0], to[1][1]+alike*from[1][1]
		}
		alike = 0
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

var noVolley volley

// at returns the band for a gap.
func (v *volley) at(gap table.Dist) *[2][2]int32 {
	return &v[min(uint32(max(gap-1, 0))/uint32(pace), bands)]
}

// waysUpTo returns the ways in 36 for two dice to come to no more than n.
func waysUpTo(n int8) int {
	return [...]int{0, 0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36}[min(max(n, 0), 12)]
}
