package warband

import (
	"strings"
	"testing"

	"github.com/skirmish/skirmish/rules"
)

func gearOf(written string) (string, error) {
	r, err := Muster("", rules.Warband{Warriors: []rules.Warrior{{Type: "Warriors", Gear: []string{written, "axe"}}}}, Mordheim)
	if err != nil {
		return "", err
	}
	return strings.TrimSuffix(strings.Join(r.Cards[0].Gear, ", "), ", axe"), nil
}

func TestGearIsMatchedAsPlayersWriteIt(t *testing.T) {
	for written, want := range map[string]string{
		"Mace": "club", "HAMMERS": "club", "Great Weapon": "two-handed", "Two Handed Weapon": "two-handed", "two handed": "two-handed",
		"Throwing Knives": "throwing stars", "throwing knife": "throwing stars", "Longbow": "long bow", "Heavy Armor": "heavy armour",
		"Bugman’s Ale": "bugman's ale", "Rope&Hook": "rope and hook", "Gromril Mace": "gromril club", "A Sword": "sword",
		"2x Sword": "sword, sword", "2 × swords": "sword, sword", "Sword x2": "sword, sword", "Sword (2)": "sword, sword",
		"two daggers": "dagger, dagger", "Axe x 2": "axe, axe", "1x Bow": "bow", "Brace of Pistols": "pistol, pistol",
		"Dueling Pistol (brace)": "duelling pistol, duelling pistol", "Pair of Weeping Blades": "weeping blades",
		"Pair of Fighting Claws": "fighting claws",
	} {
		if got, err := gearOf(written); got != want {
			t.Errorf("%q gives %q (%v), want %q", written, got, err, want)
		}
	}
}

func TestWarriorsAreMatchedAsPlayersWriteThem(t *testing.T) {
	for written, want := range map[string]string{
		"Mercenary Captain": "Captain", "marksmen": "Marksman", "Dire Wolves": "Dire Wolf", "The Possessed": "Possessed",
		"ZOMBIES": "Zombie", "Warrior Priest": "Warrior-Priest", "Sigmarite Matriarch": "Matriarch",
	} {
		r, err := Muster("", rules.Warband{Warriors: []rules.Warrior{{Type: written}}}, Mordheim)
		if err != nil || r.Cards[0].Name != want {
			t.Errorf("%q gives %v (%v), want %q", written, r, err, want)
		}
	}
}

func TestATypoIsRefusedWithASuggestion(t *testing.T) {
	for written, want := range map[string]string{"swrod": "sword", "2x Groril Axe": "gromril axe", "0x sword": "sword", "sword+1": "sword", "12 swords": "sword"} {
		if got, err := gearOf(written); err == nil || !strings.Contains(err.Error(), `did you mean "`+want) {
			t.Errorf("%q gives %q (%v), want a refusal that suggests %q", written, got, err, want)
		}
	}
}

func TestNoTwoStockAbilitiesCanBeMistaken(t *testing.T) {
	for _, list := range [][]ability{stockData().Gear, stockData().Abilities} {
		owners := map[string]string{}
		for _, a := range list {
			for _, name := range append([]string{a.Name}, a.Also...) {
				if other, taken := owners[stem(name)]; taken && other != a.Name {
					t.Errorf("%q names both %s and %s", name, other, a.Name)
				}
				owners[stem(name)] = a.Name
			}
		}
	}
}
