"""The figures of the Old-School Essentials SRD (Necrotic Gnome) for spells, turning and thieves."""

SPELLS = {
    ("cleric", 1): (
        "Cure Light Wounds; Detect Evil; Detect Magic; Light; "
        "Protection from Evil; Purify Food and Water; Remove Fear; Resist Cold"
    ),
    ("cleric", 2): (
        "Bless; Find Traps; Hold Person; Know Alignment; Resist Fire; "
        "Silence 15’ Radius; Snake Charm; Speak with Animals"
    ),
    ("cleric", 3): (
        "Continual Light; Cure Disease; Growth of Animal; Locate Object; Remove Curse; Striking"
    ),
    ("cleric", 4): (
        "Create Water; Cure Serious Wounds; Neutralize Poison; "
        "Protection from Evil 10’ Radius; Speak with Plants; Sticks to Snakes"
    ),
    ("cleric", 5): ("Commune; Create Food; Dispel Evil; Insect Plague; Quest; Raise Dead"),
    ("magic-user", 1): (
        "Charm Person; Detect Magic; Floating Disc; Hold Portal; Light; "
        "Magic Missile; Protection from Evil; Read Languages; Read Magic; "
        "Shield; Sleep; Ventriloquism"
    ),
    ("magic-user", 2): (
        "Continual Light; Detect Evil; Detect Invisible; ESP; Invisibility; "
        "Knock; Levitate; Locate Object; Mirror Image; Phantasmal Force; Web; "
        "Wizard Lock"
    ),
    ("magic-user", 3): (
        "Clairvoyance; Dispel Magic; Fire Ball; Fly; Haste; Hold Person; "
        "Infravision; Invisibility 10’ Radius; Lightning Bolt; "
        "Protection from Evil 10’ Radius; Protection from Normal Missiles; "
        "Water Breathing"
    ),
    ("magic-user", 4): (
        "Charm Monster; Confusion; Dimension Door; Growth of Plants; "
        "Hallucinatory Terrain; Massmorph; Polymorph Others; Polymorph Self; "
        "Remove Curse; Wall of Fire; Wall of Ice; Wizard Eye"
    ),
    ("magic-user", 5): (
        "Animate Dead; Cloudkill; Conjure Elemental; Contact Higher Plane; "
        "Feeblemind; Hold Monster; Magic Jar; Pass-Wall; Telekinesis; Teleport; "
        "Transmute Rock to Mud; Wall of Stone"
    ),
    ("magic-user", 6): (
        "Anti-Magic Shell; Control Weather; Death Spell; Disintegrate; Geas; "
        "Invisible Stalker; Lower Water; Move Earth; Part Water; "
        "Projected Image; Reincarnation; Stone to Flesh"
    ),
}

SLOTS = {
    "cleric": "0 1 2 21 22 2211 22211 33221 33322 44332 44433 55443 55544 65554",
    "elf": "1 2 21 22 221 222 3221 3322 33321 33332",
    "magic-user": "1 2 21 22 221 222 3221 3322 33321 33332 433321 443332 444333 444433",
}
"""For each level, a digit for each level of spell."""

TURNING = [
    "7 9 11 - - - - -",
    "T 7 9 11 - - - -",
    "T T 7 9 11 - - -",
    "D T T 7 9 11 - -",
    "D D T T 7 9 11 -",
    "D D D T T 7 9 11",
    "D D D D T T 7 9",
    "D D D D D T T 7",
    "D D D D D D T T",
    "D D D D D D D T",
    "D D D D D D D D",
]
"""For each level, against 1, 2, 2*, 3, 4, 5, 6, and 7 to 9 hit dice."""

SKILLS = {
    "climb sheer surfaces": "87 88 89 90 91 92 93 94 95 96 97 98 99 99",
    "find or remove traps": "10 15 20 25 30 40 50 60 70 80 90 95 97 99",
    "hear noise": "2 2 3 3 3 3 4 4 4 4 5 5 5 5",
    "hide in shadows": "10 15 20 25 30 36 45 55 65 75 85 90 95 99",
    "move silently": "20 25 30 35 40 45 55 65 75 85 95 96 98 99",
    "open locks": "15 20 25 30 35 45 55 65 75 85 95 96 97 99",
    "pick pockets": "20 25 30 35 40 45 55 65 75 85 95 105 115 125",
}
