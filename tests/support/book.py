"""Invented book text: a fixed page, and random entries printed in the books' three shapes."""

import re
import textwrap

PAGE = """\
Peat Wight
Cutters leave the deep trenches before dusk.
PEAT WIGHT DIFFICULTY 1,000
Size 3 or larger horrifying undead
Perception 5 (–5); darksight
Defense 15 (mail); Health 110 (Regeneration); Insanity —;
Corruption 1d3 + 1
Strength 14 (+4), Agility —, Intellect 8 (–2), Will
11 (+1)
Speed 12; flier (swoop)
Immune damage from cold, disease, or poison; gaining
Insanity; asleep, dazed
Bog Skin A wight takes half damage from ﬁre.
ATTACK OPTIONS
Spade (melee; reach +2) +4 with 2 boons (3d6
+ 1 plus Bury on attack roll 20+)
Clod (short range) –1 with 1 bane (1)
Bury The target falls prone.
212
Bestiary
SPECIAL ACTIONS
Sink The wight drops out of sight.
MAGIC
Power 2
Earth mud ball (3), cinder veil (1)
CINDER VEIL\t
FIRE ATTACK 2
Requirement You must hold a coal.
Area A cone, 3 yards long, holding no creature above
Size 2
Duration 1 minute
Ash ﬁlls the area. Each creature in it must make an Agility challenge roll,
taking 2d6 – 1 damage on a failure, or half on a
success. Sacriﬁce You can put out a lamp. EMBER FIRE UTILITY 0 Target One coal you can reach Duration 1 hour
The coal glows.
Trench Cutter
They dig where others will not.
Level 7 Trench Cutter
Attributes Increase three by 1
Characteristics Health +5, +1 Corruption
Magic You discover the Earth or Water tradition, or you learn
one spell from those traditions. Deep Cut You ignore mud.
Level10TrenchCutter
Characteristics Health +4
Hand of the Fen Once per round, you heal 1d6 damage.
Creating An Otterkin
Attribute Scores Strength 9, Agility 12, Intellect
10, Will 9. Choose one attribute and increase it by 1.
Perception equals your Intellect score + 1
Defense 13
Health equals your Strength score – 2
Healing Rate equals one-quarter your Health
Size 1/2 or 1, Speed 8, Power 0
0 Damage, 0 Insanity, 2 Corruption
Languages and Professions You speak the Common Tongue, and you speak, read, and write Elvish.
Oily Coat You stay dry.
Level 4 Expert Otterkin
Characteristics Health +5
You can learn one spell or gain the Slide talent.
Slide You move 2 yards.
"""

_NAMES = ["Mire", "Flint", "Coffin", "Fickle", "Raffle", "Thorn", "Gloom", "Wyrm", "Rattle", "Sniffer", "Ash", "Reed"]
_WORDS = ["fierce", "flame", "drifts", "baffled", "over", "a", "5-yard-wide", "difficult", "Size", "Strength", "field"]
_OPENERS = ["The", "You", "When", "A", "Each", "If"]
_LIGATURES = (
    {},
    {"ffi": "ﬃ", "fi": "ﬁ", "fl": "ﬂ"},
    {"fi": "ﬁ ", "fl": "ﬂ "},
    {"ffl": "Œ", "ffic": "őc", "fi": "ŋ", "fla": "Ōa"},
)


def _name(rng):
    return rng.choice([" ", " ", " of the "]).join(rng.sample(_NAMES, 2))


def _prose(rng):
    def sentence():
        return " ".join([rng.choice(_OPENERS), "wind", *rng.choices(_WORDS, k=rng.randint(2, 14)), "here."])

    return " ".join(sentence() for _ in range(rng.randint(1, 3)))


def _signed(number):
    return f"{number:+}".replace("-", "–")


def random_spell(rng, name):
    """Its fields, and its paragraphs."""
    spell = {"name": name, "tradition": rng.choice(["Air", "Fire", "Time"]), "type": rng.choice(["attack", "utility"])}
    spell |= {"rank": rng.randint(0, 10), "text": _prose(rng)}
    parts = {
        "requirement": "You must hold a flint.",
        "target": "One creature of your Size or smaller within short range whose Health is 10 or less",
        "area": "A sphere with a 5-yard radius centered on a point within long range that you can see",
        "duration": rng.choice(["1 minute", "Concentration, up to 1 hour; see the effect"]),
    }
    parts = {key: text for key, text in parts.items() if rng.random() < 0.5}
    top = f"{name}\t{spell['tradition']} {spell['type']} {spell['rank']}".upper()
    lines = [top, *(f"{key.capitalize()} {text}" for key, text in parts.items()), spell["text"]]
    for label in rng.sample(["Attack Roll 20+", "Triggered", "Sacrifice"], rng.randint(0, 2)):
        lines.append(f"{label} {_prose(rng)}")
        spell["text"] += f"\n{lines[-1]}"
    return dict.fromkeys(("requirement", "target", "area", "duration"), "") | spell | parts, lines


def random_creature(rng, name):
    scores = ("strength", "agility", "intellect", "will")
    stats = {key: rng.choice([None, *range(1, 21)]) for key in (*scores, "insanity")}
    stats |= {key: rng.randint(1, 25) for key in ("perception", "defense", "health", "speed")}
    stats["difficulty"] = rng.choice([1, 25, 1000])

    def stat(key):
        modifier = f" ({_signed(stats[key] - 10)})" if stats[key] and key in (*scores, "perception") else ""
        return f"{key.capitalize()} {stats[key] or '—'}{modifier}"

    def named(key, heading):
        quick[key] = [(_name(rng), _prose(rng)) for _ in range(rng.randint(0, 2))]
        return [*(heading if quick[key] else []), *(" ".join(one) for one in quick[key])]

    quick = {"size": rng.choice(["1/2 or 1", "2 to 4", "¼"]), "kind": "frightening faerie (fiend)", "stats": stats}
    quick |= {"senses": "darksight", "immune": ("damage from cold or fire", "dazed", "fatigued"), "attacks": []}
    lines = [
        f"{name}\tDifficulty {stats['difficulty']:,}".upper(),
        f"Size {quick['size']} {quick['kind']}",
        f"{stat('perception')}; darksight",
        "; ".join(map(stat, ("defense", "health", "insanity"))),
        ", ".join(map(stat, scores)),
        stat("speed"),
        "Immune damage from cold or fire; dazed, fatigued",
        *named("abilities", []),
        "ATTACK OPTIONS",
    ]
    for _ in range(rng.randint(1, 3)):
        attack = _name(rng), rng.randint(-3, 9), rng.choice([None, 2, -1]), rng.choice(["1", "2d6+1", "1d3"])
        boons = {None: "", 2: " with 2 boons", -1: " with 1 bane"}[attack[2]]
        riders = [(_name(rng), _prose(rng))] if rng.random() < 0.4 else []
        hit = attack[3].replace("+", " + ") + "".join(f" plus {one} on attack roll 20+" for one, _ in riders)
        lines += [f"{attack[0]} (melee or short range) {_signed(attack[1])}{boons} ({hit})", *map(" ".join, riders)]
        quick["attacks"].append((*attack, riders))
    lines += named("special_actions", ["SPECIAL ACTIONS"])
    quick["spells"] = [("Air", "flit about", 2), ("Air", "gust", 1), ("Time", "tick", 3)] if rng.random() < 0.4 else []
    if quick["spells"]:
        stats["power"] = 3
        lines += ["MAGIC", "Power 3", "Air flit about (2), gust (1)", "Time tick (3)"]
    lines += named("end_of_round", ["END OF THE ROUND"])
    return {"name": name, "quick": quick}, lines


def printed(rng, paragraphs, shape):
    """Shape "a" wraps; "b" also splits top lines and ends wrapped lines in a space; "c" loses most breaks."""
    lines = []
    for paragraph in paragraphs:
        if shape == "b" and "\t" in paragraph:
            lines += paragraph.replace("\t", "\t\n").split("\n")
        elif shape == "c" or "\t" in paragraph:
            lines.append(paragraph.replace("\t", " "))
        else:
            *wrapped, last = textwrap.wrap(paragraph, rng.randint(55, 65))
            lines += [*(one + " " * (shape == "b") for one in wrapped), last]
    if shape == "c":
        return "".join(line + rng.choice([" ", " ", " ", "\r\n"]) for line in lines)
    for at in sorted(rng.sample(range(len(lines)), len(lines) // 30), reverse=True):
        lines[at:at] = [str(rng.randint(100, 300)), "Bestiary", *rng.choice([[], ["A Buyer (Order #123)"]])]
    text = "\n".join(lines)
    for plain, ligature in rng.choice(_LIGATURES).items():
        text = re.sub(f"{plain}(?=[a-z])", ligature, text)
    return text


def random_book(rng, count, shape):
    """The entries' fields, and their text."""
    names = [
        f"{_name(rng)} {''.join('Bcdfghjklm'[int(digit)] for digit in str(at)).capitalize()}o" for at in range(count)
    ]
    made = [rng.choice([random_spell, random_creature])(rng, name) for name in names]
    return [fields for fields, _ in made], printed(rng, [line for _, lines in made for line in lines], shape)


def mangled(rng, text):
    pieces = re.split(r"(\s+)", text)
    noise = [
        "\n",
        "(",
        ")",
        "**",
        "#",
        ":",
        "•",
        "—",
        "9" * 30,
        "MAGIC",
        "\nLevel 4 A\n",
        "\t",
        "\0",
        "|",
        "²",
        "٣",
        "ß",
    ]
    for _ in range(rng.randint(1, 40)):
        at = rng.randrange(len(pieces))
        pieces[at : at + rng.choice([0, 1, 1, 9])] = [rng.choice([*noise, "", *rng.choices(pieces, k=12)])]
    return "".join(pieces)
