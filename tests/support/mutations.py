"""Seeded damage of the kinds that editors, scripts and failing disks do."""

from copy import deepcopy

ODD_VALUES = [None, True, 0, -1, 1, 7, 1.5, 999_999, -999_999, 10**30]
ODD_VALUES += ["", " ", "x", "3", "\0", "<b>", [], [[]], [None], ["x"], {}, {"name": 3}]


def mutated_bytes(data, random):
    at, length = random.randrange(len(data)), random.choice([1, 1, 2, 40])
    return random.choice(
        [
            data[:at],
            data[:at] + data[at + length :],
            data[:at] + random.randbytes(length) + data[at + length :],
            data[:at] + data[at : at + length] + data[at:],
        ]
    )


def mutated_value(value, random):
    """Replaces, removes or repeats one member, at any depth, in place."""

    def places(node):
        for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
            yield node, key
            yield from places(node[key])

    everywhere = list(places(value))
    node, key = random.choice(everywhere)
    match random.randrange(6):
        case 0:
            del node[key]
        case 1 if isinstance(node, list):
            node.append(deepcopy(node[key]))
        case 2:
            node[key] = random.choice([other[at] for other, at in everywhere if not isinstance(other[at], dict | list)])
        case _:
            node[key] = deepcopy(random.choice(ODD_VALUES))
    return value
