package guide

import (
	"cmp"
	"fmt"

	"github.com/skirmish/skirmish/rules/table"
)

// baseGame is what is said of the rules under a scenario.
type baseGame struct {
	basics []string
	legend []Entry
	// cover and difficult are what such terrain does.
	cover, difficult string
}

var warbandGame = baseGame{
	basics: []string{
		"In your turn the fallen recover. Then your warriors charge, move and shoot, one at a time, and last both sides fight.",
		`A warrior walks his Movement (M) in inches, or runs twice as far. He cannot run if an enemy was within 8" as the turn began, or shoot after running.`,
		"Only a charge starts a fight. It goes as far as a run, and the charger strikes first. An enemy near its way may step in.",
		`To hide, end a walk within 1" of cover, where no enemy has a clear view.`,
		"A shot hits on 7 minus Ballistic Skill (BS). Cover, long range and having moved each make it 1 harder.",
		"A hit rolls Strength (S) against Toughness (T) to wound, and armour may save. At his last wound a warrior is knocked down, stunned or out of action.",
	},
	legend: []Entry{
		entry("status", "knocked_down", `He can only crawl 2", and is easily finished off. He stands up in his next turn.`),
		entry("status", "stunned", "He can do nothing, and is at the mercy of anyone in contact. In his next turn he is knocked down."),
		entry("condition", "hiding", "He cannot be charged or shot until an enemy finds him, by coming close or getting a clear view."),
		entry("condition", "fleeing", "He runs for the nearest edge each turn, until he passes a Leadership (Ld) test."),
		entry("condition", "dazed", "All his characteristics but Toughness and Wounds are halved."),
	},
	cover: "Makes those in or behind it harder to shoot, and lets them hide.", difficult: "Halves speed.",
}

var squadGame = baseGame{
	basics: []string{
		"In your turn your units move, shoot and assault, one at a time, and last both sides fight.",
		`A unit on foot moves 6". Jump packs and vehicles move 12", and fast vehicles 24". A fleet unit may give up its shooting to move D6" more.`,
		"A unit shoots at one target. Heavy weapons cannot fire after moving, and a unit that fires those or rapid-fire weapons cannot assault.",
		`An assault is a move of 6" into contact. The side that loses more wounds tests its morale.`,
		"A unit also tests its morale on losing a quarter of its models to shooting. If it fails, it falls back.",
	},
	legend: []Entry{
		entry("condition", "fleeing", "The unit falls back each turn until it regroups, which it cannot do below half strength."),
		entry("condition", "immobilised", "The vehicle cannot move for the rest of the game."),
	},
	cover: "Gives cover.", difficult: "Dice decide how far a unit gets through it.",
}

func (b *baseGame) terrain(p table.Piece) string {
	cover := b.cover
	if p.Save != 0 && b == &squadGame {
		cover = fmt.Sprintf("Gives a cover save of %d+.", p.Save)
	}
	var words []string
	for bit, effect := range [...]string{"Blocks the way.", "Cannot be seen through.", cover, b.difficult} {
		if p.Effects>>bit&1 != 0 {
			words = append(words, effect)
		}
	}
	return cmp.Or(joined(words...), "Only scenery.")
}
