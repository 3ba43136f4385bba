from collections import Counter
from random import Random

import pytest

from grimsheet.content.catalog import find, offered
from grimsheet.content.prices import as_listed
from grimsheet.content.starting_kit import starting_kits, suggested_kit, take_kit
from grimsheet.content.updates import updates
from grimsheet.core.belongings import trading
from grimsheet.core.belongings.wording import cash_book_block, gear_text
from grimsheet.core.model import edits
from grimsheet.core.model.containers import container_rows
from grimsheet.core.model.entry import Place
from grimsheet.core.record_differences import differences
from grimsheet.files.records import from_record, to_record
from grimsheet.games import GAMES
from grimsheet.text.errors import GrimsheetError

LORD, LIGHT, DAEMONIA = "demon-lord", "demons-of-light", "daemonia"
VALUES = {"gc": 1000, "ss": 100, "bits": 1, "bit": 1, "gp": 100, "sp": 10}


def owner(game, *inventory, **fields):
    return from_record({"game": game, "inventory": list(inventory), **fields})


def sheet(character):
    return GAMES[character.game].evaluate(character)


def inside(name, container, **fields):
    return {"name": name, "inside": container, **fields}


def where(character):
    return [(item.name, item.whereabouts) for item in character.inventory]


@pytest.mark.parametrize(("game", "slots"), [(LORD, 1), (LIGHT, 4)])
def test_a_filled_container_counts_as_the_game_says(game, slots):
    anvil = {"name": "Anvil", "slots": 9, "carried": False}
    held = owner(game, anvil, "Bag", inside("Tin", "Bag"), inside("Dice", "tin"), inside("Cup", "Bag"))
    held = held.but(inventory=[*held.inventory, *owner(game, "Mule", inside("Ore", "Mule")).inventory])
    assert sheet(held)["slots_used"] == slots


@pytest.mark.parametrize("game", GAMES)
def test_what_is_not_carried_does_nothing(game):
    gear = [
        {"name": "Pike of Ash", "damage": "1d6", "equipped": True, "inside": "Trunk"},
        {"name": "Tonic", "heals": "1d4", "consumed": True, "inside": "Trunk"},
        {"name": "Charm", "equipped": True, "immune": ["Poisoned"], "inside": "Trunk"},
    ]
    near, far = owner(game, "Trunk", *gear), owner(game, {"name": "Trunk", "carried": False}, *gear)
    assert {"Pike of Ash", "Tonic"} <= {action.name for action in sheet(near).actions}
    assert not {"Pike of Ash", "Tonic"} & {action.name for action in sheet(far).actions}
    assert (near.immunities, far.immunities) == ({"poisoned"}, set())


def test_ammo_on_a_mount_is_not_carried():
    hunter = owner(DAEMONIA, {"name": "Arrows", "on_mount": True}, {"name": "Bolts", "quantity": 3}, kind="hunter")
    assert sheet(hunter)["ammo_carried"] == 3


def test_circles_and_missing_containers_leave_items_loose_and_say_so():
    held = owner(LORD, inside("Bag", "Box"), inside("Box", "Bag"), inside("Urn", "Urn"), inside("Pin", "Satchl"))
    assert gear_text(held.inventory) == "Bag [Box], Urn, Pin"
    assert held.inventory[3].notes == 'Could not be put inside "Satchl".'
    assert sheet(held)["slots_used"] == 3
    assert from_record(to_record(held)) == held
    with pytest.raises(GrimsheetError, match="cannot go inside itself"):
        trading.stow(held, 0, 1)


def test_contents_follow_a_renamed_container_and_outlast_a_removed_or_sold_one():
    held = owner(LORD, {"name": "Trunk", "carried": False}, inside("Bag", "Trunk"), inside("Pin", "Bag"))
    assert where(edits.change(held, "inventory", 1, name="Poke"))[2] == ("Pin", "in Poke")
    assert where(edits.remove(held, "inventory", 1)) == [("Trunk", "at camp"), ("Pin", "in Trunk")]
    assert where(edits.change(held, "inventory", 1, quantity=0))[2] == ("Pin", "in Trunk")
    sold = trading.sell(held, 0, 1, held.coins.amount("3 ss"))
    assert (where(sold), sold.coins.ss) == ([("Bag", "at camp"), ("Pin", "in Bag")], 3)


def test_two_containers_of_one_name_keep_their_own_contents():
    held = owner(LORD, "Bag", inside("Pin", "Bag"), {"name": "Bag", "carried": False}, inside("Ore", "Bag"))
    assert [item.carried for item in held.inventory] == [True, True, False, False]
    moved = edits.move(held, "inventory", 3, 1)
    assert (gear_text(moved.inventory), gear_text(moved.inventory, Place.CAMP)) == ("Bag [Pin]", "Bag 2 [Ore]")


def test_part_of_a_stack_moves_and_joins_its_like():
    held = trading.stow(owner(LIGHT, {"name": "Rations", "quantity": 5}, "Mule"), 0, 1, 3)
    assert (gear_text(held.inventory), gear_text(held.inventory, Place.MOUNT)) == ("Rations ×2", "Mule [Rations ×3]")
    assert gear_text(trading.stow(held, 1, Place.CARRIED).inventory) == "Rations ×5"


def test_a_gift_to_another_game_keeps_its_figures_as_words_and_coins_stay():
    giver = sheet(owner(LIGHT, "Backpack", inside("Chain", "Backpack", notes="Dented."), coins={"gp": 1}))
    left, taker = trading.give_item(giver, sheet(owner(LORD)), 0)
    assert (left.inventory, gear_text(taker.inventory)) == ((), "Backpack [Chain]")
    chain = from_record(to_record(taker)).inventory[1]
    assert (chain.defense, chain.price) == (0, "")
    assert all(words in chain.notes for words in ("Dented.", "Demons of Light", "defense 4", "price 50 gp"))
    with pytest.raises(GrimsheetError, match="no rate of exchange"):
        trading.give_coins(giver, sheet(taker), giver.character.coins)


def test_a_gift_to_another_game_keeps_its_gm_notes_secret():
    giver = sheet(owner(LIGHT, {"name": "Chain", "gm_notes": "Cursed"}))
    (chain,) = trading.give_item(giver, sheet(owner(LORD)), 0)[1].inventory
    assert chain.gm_notes == "Cursed"
    assert "Cursed" not in chain.notes + chain.text


def test_history_words_moves_and_money():
    before = owner(LORD, "Anvil", "Bag", "Pin", coins={"gc": 1})
    after = trading.stow(trading.stow(before, 0, Place.CAMP), 2, 1)
    after = trading.pay(after, after.coins.amount("5 ss"), GAMES[LORD].figures, "Toll")
    assert differences(sheet(before), sheet(after))[:4] == [
        "Anvil: carried → at camp",
        "Pin: carried → in Bag",
        "Coins 1 gc → 5 ss",
        "noted 5 ss paid (Toll)",
    ]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_all_gear_has_a_price_and_the_kit_breaks_no_rule(game):
    new = game.new()
    items = offered(game, trading.item_type(game))
    assert [item.name for item in items if not new.coins.read(item.price)] == []
    for kit in starting_kits(game):
        kitted = take_kit(game, new, kit)
        assert "Backpack [" in gear_text(kitted.inventory)
        assert all(item.price for item in kitted.inventory)
        assert game.evaluate(kitted).problems == game.evaluate(new).problems


@pytest.mark.parametrize(
    ("game", "fields", "weapons"),
    [
        ("daemonia", {"kind": "hunter"}, {"Shortbow", "Arrows"}),
        ("daemonia", {"kind": "daemon"}, {"Dagger"}),
        ("demon-lord", {"ancestry": "Orc"}, {"Axe"}),
        ("demon-lord", {"ancestry": "Orc", "level": 1, "novice_path": "Magician"}, {"Staff"}),
        ("demons-of-light", {"attributes": {"might": 9, "agility": 15}}, {"Bow", "Arrows"}),
        ("demons-of-light", {"attributes": {"might": 15, "agility": 9}}, {"Sword"}),
    ],
)
def test_the_suggested_kit_suits_the_character(game, fields, weapons):
    sheet = GAMES[game].evaluate(from_record({"game": game} | fields))
    assert weapons <= {item.name for item in suggested_kit(sheet, starting_kits(GAMES[game])).arms}


def test_a_kit_adds_no_second_rope_and_wears_no_second_armor():
    game = GAMES["demons-of-light"]
    owner = from_record({"game": game.key, "inventory": ["Rope", {"name": "Chain", "equipped": True}]})
    kitted = take_kit(game, owner, starting_kits(game)[0])
    assert [item.name for item in kitted.inventory].count("Rope") == 1
    assert {item.name for item in kitted.inventory if item.equipped} == {"Chain", "Sword"}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_price_is_no_reason_for_an_update(game):
    rope = find(game, trading.item_type(game), "Rope")
    stored = game.new(inventory=[rope.but(price=""), rope.edited(price="9 cp")])
    assert updates(game, stored) == []
    assert [as_listed(game, item).price for item in stored.inventory] == [rope.price, "9 cp"]
    assert stored.inventory[1].basis is rope.basis


def worth(game, text):
    values = VALUES | {"cp": 10 if game == LORD else 1}
    words = text.replace(",", "").split()
    return sum(int(count) * values[coin] for count, coin in zip(words[::2], words[1::2], strict=True))


def stock(characters):
    """By text, since a container may get a number in its name."""
    found = Counter()
    for character in characters:
        for item in character.inventory:
            found[item.text] += item.quantity
    return found


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_nothing_makes_or_loses_an_item_or_a_coin(key, seed):
    game, random = GAMES[key], Random(seed)
    coins = list(game.new().coins.counts)
    party = [game.new(id=name, coins={coins[0]: 12}) for name in "ab"]
    item_type = trading.item_type(sheet(party[0]).game)
    expected, money, done = Counter(), sum(worth(key, one.coins.text) for one in party), Counter()
    start = money
    for _ in range(150):
        random.shuffle(party)
        one, other = party
        kind = random.choice(["buy", "buy", "stow", "stow", "stow", "give", "coins", "sell", "rename", "order"])
        if not one.inventory:
            kind = "buy"
        rows = range(len(one.inventory))
        row = random.choice(rows or [0])
        count = random.randint(1, one.inventory[row].quantity) if rows else 0
        amount = one.coins.amount(f"{random.randint(1, 14)} {random.choice(coins[1:])}")
        try:
            if kind == "buy":
                name, count = random.choice(["Bag", "Bag", "Box", "Nail", "Ass"]), random.randint(1, 3)
                fields = {"per_slot": 5 if name == "Nail" else 1, "mount": name == "Ass", "quantity": count}
                item = item_type(name=name, text=name, price=amount.text, **fields)
                one = trading.buy(one, item, game.figures, edits.carry)
                expected[name] += count
                money -= count * worth(key, amount.text)
            elif kind == "sell":
                expected[one.inventory[row].text] -= count
                one = trading.sell(one, row, count, amount)
                money += worth(key, amount.text)
            elif kind == "stow":
                one = trading.stow(one, row, random.choice([*Place, *rows]), count)
            elif kind == "give":
                one, other = trading.give_item(sheet(one), sheet(other), row, count)
            elif kind == "coins":
                one, other = trading.give_coins(sheet(one), sheet(other), amount)
            elif kind == "rename":
                one = edits.change(one, "inventory", row, name=random.choice(["Bag", "Box", "Bag 2"]))
            else:
                one = edits.move(one, "inventory", row, random.choice(rows))
        except GrimsheetError:
            continue
        if kind in ("rename", "order"):
            assert nesting(one) == nesting(party[0])
        done[kind] += 1
        party = [one, other]
        assert +stock(party) == +expected
        assert sum(worth(key, held.coins.text) for held in party) == money
        assert not any(item.notes for held in party for item in held.inventory)  # none was stranded
    lines = [line for held in party for line in held.payments]
    assert start + sum(worth(key, line.amount) * (1 if line.received else -1) for line in lines) == money
    assert len(done) == 7
    assert [from_record(to_record(held)).inventory for held in party] == [held.inventory for held in party]


def nesting(character):
    items = character.inventory
    outer = [None if row is None else items[row].text for row in container_rows(items)]
    return Counter(zip((item.text for item in items), outer, (item.place for item in items), strict=True))


def test_the_cash_book_is_printed_once_it_holds_more_than_the_kit():
    game = GAMES["demons-of-light"]
    kit = starting_kits(game)[0]
    kitted = take_kit(game, game.new(), kit)
    assert len(kitted.payments) == 1 and cash_book_block(kitted).text == ""
    paid = kitted.but(payments=(*kitted.payments, kitted.payments[0].but(what="Wages")))
    assert "(Starting kit); " in cash_book_block(paid).text
