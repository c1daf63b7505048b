package examine

import "acdream/net/message"

const intMadeAt, intMaterial, intHeritage = 98, 131, 188

// requirementInts has the first key of each triple, and skillInts the keys whose value is a skill.
var (
	requirementInts = [...]message.PropertyKey{158, 270, 273, 276}
	skillInts       = [...]message.PropertyKey{48, 176, 366, 368}
)

var intLabels = map[message.PropertyKey]string{
	2: "Kind of creature", 5: "Burden", 6: "Room for items", 7: "Room for packs", 17: "Rare number", 19: "Value", 25: "Level", 26: "Expansion needed",
	28: "Armour level", 30: "Allegiance rank", 33: "Bonded", 35: "Followers", 36: "Magic resistance", 38: "Lock strength", 43: "Deaths",
	44: "Damage", 45: "Damage types", 47: "Kinds of attack", 48: "Skill", 86: "Lowest level", 87: "Highest level", 88: "Lockpick bonus",
	89: "Vital restored", 90: "Restores", 91: "Uses when new", 92: "Uses left", 98: "Made on", 105: "Workmanship", 106: "Spellcraft",
	107: "Mana", 108: "Most mana", 109: "Arcane Lore needed", 110: "Allegiance rank needed", 111: "Portal restrictions", 113: "Sex", 114: "Attuned",
	115: "Skill level needed", 117: "Mana cost", 125: "Age in seconds", 134: "Player killer status", 166: "Slays", 170: "Items salvaged",
	171: "Times tinkered", 172: "Decoration", 173: "Chance to pick, in 100", 174: "Pages", 175: "Most pages", 176: "Skill needed",
	177: "Gems", 178: "Kind of gem", 179: "Imbued with", 181: "Chess rank", 188: "Heritage", 192: "Fishing", 193: "Keys", 204: "Elemental damage",
	257: "Attribute needed", 258: "Attribute level needed", 259: "Vital needed", 260: "Vital level needed", 261: "Title", 262: "Titles",
	263: "Resistance cleaving", 265: "Set", 267: "Lifespan in seconds", 268: "Seconds left", 279: "Most that can be carried", 280: "Cooldown group",
	281: "Society", 292: "Cleaves", 307: "Damage rating", 308: "Damage resistance rating", 313: "Critical rating", 314: "Critical damage rating",
	315: "Critical resistance rating", 316: "Critical damage resistance rating", 319: "Highest item level", 323: "Healing rating",
	324: "Made for heritage", 350: "Resistance to damage over time", 351: "Resistance to drains", 352: "Cloak effect", 353: "Kind of weapon",
	366: "Use takes the skill", 367: "Use takes a skill level of", 368: "Use takes the specialised skill", 369: "Use takes level",
	370: "Adds damage rating", 371: "Adds damage resistance", 372: "Adds critical rating", 373: "Adds critical resistance",
	374: "Adds critical damage", 375: "Adds critical damage resistance", 376: "Adds healing", 377: "Adds nether resistance",
	378: "Adds resistance to drains", 379: "Adds health", 390: "Enlightenment",
}

var longLabels = map[message.PropertyKey]string{3: "Experience cost", 4: "Item experience", 5: "Experience for an item level"}

// factorLabels are shown as a percentage above or below 1.
var factorLabels = map[message.PropertyKey]string{
	29: "Melee defence bonus", 100: "Healing bonus", 149: "Missile defence bonus", 150: "Magic defence bonus", 152: "Elemental damage bonus",
}

var floatLabels = map[message.PropertyKey]string{
	5: "Mana a second", 87: "Efficiency", 136: "Critical multiplier", 137: "Chance to break", 138: "Slayer factor", 144: "Mana conversion bonus",
	147: "Critical chance", 151: "Ignores shields", 155: "Ignores armour", 156: "Chance to cast", 157: "Resistance factor", 159: "Absorbs magic", 167: "Cooldown in seconds",
}

var boolLabels = map[message.PropertyKey]string{
	2: "Open", 3: "Locked", 63: "Never used up", 69: "Can be sold", 85: "Made for one wielder", 91: "Retained", 94: "Made for one user",
	99: "Takes ivory", 100: "Can be dyed", 108: "Has the rare timer", 130: "Goes to the left hand",
}

// textLabels has an empty label for a paragraph.
var textLabels = map[message.PropertyKey]string{
	5: "Profession", 7: "Inscription", 8: "Inscribed by", 10: "Fellowship", 14: "", 15: "", 16: "", 21: "Monarch", 25: "Made by",
	35: "Patron", 38: "Leads to", 39: "Tinkered by", 40: "Imbued by", 43: "Born", 47: "Allegiance", 52: "Plating",
}
