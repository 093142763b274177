warband: Grey Lanterns (Witch Hunters)
gc: 12
gc: 14
equipment: 3 Dagger

heros:
  - hero: Ulla (the Elder) Brändt (Witch Hunter Captain) [23XP]
    stats: M4, WS5, BS4, S3(4), T3, W1, I4, A1, Ld8, Sv3+
    weapons: Sword, Brace of Pistols
    armour: Heavy Armor, Shield, Rabbit's Foot
    rules: Leader, Burn the Witch!, Step aside, Quick Shoot, Hate Grim (Orc Boss)
    injuries: Leg Wound
    skilllists: Combat, Shooting

  - hero: Anselm (Warrior Priest) [12XP]
    stats: M4, WS3, BS3, S3, T3, W1, I3, A1, Ld8, Sv-
    weapons: 2x Hammer
    armour: Rabbit's foot, Wardog
    rules: Wizard (Soulfire [-1], Healing Hand)

  - hero: Big Odo (Ogre Bodyguard) [2XP]
    stats: M6, WS3, BS2, S4, T4, W3, I3, A2, Ld7, Sv6
    weapons: Great Weapon
    armour: Light Armour
    hiredsword: true

henchmen:
  - group: The Penitent (3x Flagellants) [2XP]
    stats: M4, WS3, BS3, S4, T4, W1, I3, A1, Ld10, Sv-
    weapons: Flail
    armour:
    rules: Fanatical

  - group: Hoppers (2 Marsh Toads) [0XP]
    stats: M2D6, WS4, BS-, S4, T3, W1, I4, A1, Ld5, Sv-
    weapons:
notes: |
  Owes the ferryman 2 gc.
