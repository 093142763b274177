package rules

// HitNeed returns the roll that a melee attack needs, from the two Weapon Skills.
func HitNeed(attacker, defender int8) int {
	switch {
	case attacker > defender:
		return 3
	case defender > 2*attacker:
		return 5
	}
	return 4
}

// WoundNeed returns the roll that a hit needs to wound, or 7 if it never can.
func WoundNeed(strength, toughness int8) int {
	lead := int(strength - toughness)
	if lead <= -4 {
		return 7
	}
	return min(max(4-lead, 2), 6)
}
