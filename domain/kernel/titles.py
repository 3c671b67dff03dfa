"""What people read for moves and arguments whose names are not plain words."""

_MOVES = {
    "add_area": "Add an area",
    "add_condition": "Add a condition",
    "add_countdown": "Add a countdown",
    "add_passage": "Add a passage",
    "add_switch": "Add a switch",
    "bare_hands": "Fight with bare hands",
    "check": "Make a check",
    "clear_area": "Clear an area",
    "conjure_flame": "Conjure a flame",
    "create_character": "Make a character",
    "dismiss_flame": "Put out the flame",
    "drop_precedent": "Drop a precedent",
    "edit_area": "Edit an area",
    "edit_passage": "Edit a passage",
    "end_condition": "End a condition",
    "end_fight": "End the fight",
    "end_round": "End the round",
    "end_turn": "End the turn",
    "enter_character": "Type in a character",
    "foe_leaves": "A foe leaves its melee",
    "foes_attack": "The foes attack",
    "foes_wait": "The foes wait",
    "full_move": "Do something else",
    "learn_spell": "Teach a spell",
    "light_torch": "Make a light",
    "load_starter": "Load the starter dungeon",
    "merge_party": "Join two groups",
    "pick_lock": "Pick a lock",
    "place_party": "Place the party",
    "reaction": "Roll for a reaction",
    "remove_area": "Remove an area",
    "remove_foe": "Take a foe out of the fight",
    "remove_passage": "Remove a passage",
    "remove_table": "Put a random table away",
    "reveal_foe": "Show a foe's numbers",
    "roll_table": "Roll on a table",
    "save": "Make a save",
    "set_option": "Change an option",
    "spawn": "Bring on a monster",
    "split_party": "Split the party",
    "take_turn": "Begin a turn",
    "turn_feature": "Move a switch or a countdown",
    "two_handed": "Hold a weapon in both hands",
    "waive_hazard": "Waive the hazard",
}
_ARGUMENTS = {
    "ac": "AC",
    "amends": "Entry that it corrects",
    "at": "Square",
    "back": "Other name",
    "edge": "Advantage or disadvantage",
    "hp": "HP",
    "id": "Label",
    "index": "Which one",
    "path": "What to change",
    "seq": "Entry",
    "span": "How long",
    "transient": "Passing",
}


def move_title(name: str) -> str:
    return _MOVES.get(name) or _spaced(name)


def argument_title(name: str) -> str:
    return _ARGUMENTS.get(name) or _spaced(name)


def _spaced(name: str) -> str:
    return name.replace("_", " ").strip().capitalize()
