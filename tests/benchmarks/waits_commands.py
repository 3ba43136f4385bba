"""The commands that waits.py times. A scene yields each row's title and command line, which run in that order."""

CAMPAIGN = "Ford-demon-lord"


def files(size):
    yield "--help", "--help"
    yield "calc", "calc npcs.json"
    yield "calc --against", "calc party.json --against typical"
    yield "statblock", "statblock npcs.json"
    yield "odds", f"odds daemonia --attacks {size.foes // 2} --target 15 --stamina {size.foes}"
    yield "generate", f"generate demon-lord --count {size.batch // 3} --level 3 --seed 1 -o out.json"
    yield "encounter", "encounter --party party.json --foes foes.json --seed 1"


def pdf(size):
    yield "sheets", "pdf npcs.json -o sheets.pdf"
    yield "cards", "pdf npcs.json --layout cards -o out.pdf"
    yield "a fillable party", "pdf party.json --fillable -o out.pdf"
    yield "the night", "pdf campaign.json --layout night --encounter Fight-1 --gm -o out.pdf"
    yield "import it", "import sheets.pdf"


def library(size):
    yield "list", "list"
    yield "catalog", "catalog demon-lord --kind spell"
    yield "export all", "export --gm-notes -o out.json"
    yield "export all as CSV", "export --gm-notes -o out.csv"
    yield "export a campaign", f"export --campaign {CAMPAIGN} --for-player -o out.json"
    yield "export to Foundry", "export --as foundry --gm-notes -o actors"
    for name in ("npcs.json", "npcs.csv", "npcs.xlsx", "campaign.json"):
        yield f"import {name}", f"import {name}"
    yield "import --replace", "import --replace edited.json"


def pack(size):
    yield "list", "pack list"
    yield "import a pack", "pack import pack.toml"
    yield "import a book", "pack import book.txt --game demon-lord"
    yield "export", "pack export More --gm-notes -o out.toml"
    yield "switch", "pack switch More off"
    yield "remove", "pack remove More"


COMMANDS = {scene.__name__: scene for scene in (files, pdf, library, pack)}
