"""Random 5E monsters in each format that is imported, and random Mystaran write-ups."""

import json
import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

import yaml


class Monster(NamedTuple):
    name: str
    ac: int
    hit_dice: int
    actions: dict[str, str]

    @property
    def hp(self) -> int:
        return int(self.hit_dice * 4.5)

    @property
    def hp_text(self) -> str:
        return f"{self.hp} ({self.hit_dice}d8)"


def _damage(chance: random.Random, kind: str) -> str:
    dice, sides, plus = chance.randint(1, 4), chance.choice((4, 6, 8, 10, 12)), chance.randint(1, 6)
    return f"{dice * (sides + 1) // 2 + plus} ({dice}d{sides} + {plus}) {kind} damage"


def _monsters(count: int, chance: random.Random) -> Iterator[Monster]:
    """Each has a Multiattack of two kinds of attack, and a breath."""
    for number in range(count):
        opening = f"Melee Weapon Attack: +{chance.randint(2, 12)} to hit, reach 5 ft., one target. Hit:"
        claws = chance.choice(("two", "three"))
        actions = {
            "Multiattack": f"The beast makes one Bite attack and {claws} Claw attacks.",
            "Bite": f"{opening} {_damage(chance, 'piercing')} plus {_damage(chance, 'fire')}.",
            "Claw": f"{opening} {_damage(chance, 'slashing')}.",
            "Breath (Recharge 5-6)": f"The beast exhales fire in a {chance.choice((15, 30, 60))}-foot cone. Each"
            f" creature in that area must make a DC {chance.randint(11, 20)} Dexterity saving throw, taking"
            f" {_damage(chance, 'fire')} on a failed save, or half as much damage on a successful one.",
        }
        yield Monster(f"Beast {number}", chance.randint(10, 20), chance.randint(2, 30), actions)


def _described(monster: Monster) -> list[dict[str, str]]:
    return [{"name": name, "desc": text} for name, text in monster.actions.items()]


def five_e_bits(count: int, chance: random.Random) -> str:
    return json.dumps(
        [
            {
                "name": one.name,
                "armor_class": [{"type": "natural", "value": one.ac}],
                "hit_points": one.hp,
                "hit_dice": f"{one.hit_dice}d8",
                "actions": _described(one),
            }
            for one in _monsters(count, chance)
        ]
    )


def five_etools(count: int, chance: random.Random) -> str:
    listed = [
        {
            "name": one.name,
            "source": "Home",
            "ac": [one.ac],
            "hp": {"average": one.hp, "formula": f"{one.hit_dice}d8"},
            "action": [
                {"name": name, "entries": [text.replace("Melee Weapon Attack:", "{@atk mw}")]}
                for name, text in one.actions.items()
            ],
        }
        for one in _monsters(count, chance)
    ]
    return json.dumps({"monster": listed})


def foundry(count: int, chance: random.Random) -> str:
    return json.dumps(
        [
            {
                "name": one.name,
                "type": "npc",
                "system": {
                    "attributes": {
                        "ac": {"calc": "natural", "flat": one.ac},
                        "hp": {"max": one.hp, "formula": f"{one.hit_dice}d8"},
                    }
                },
                "items": [
                    {"name": name, "type": "feat", "system": _foundry_action(text)}
                    for name, text in one.actions.items()
                ],
            }
            for one in _monsters(count, chance)
        ]
    )


def _foundry_action(text: str) -> dict[str, object]:
    return {"description": {"value": f"<p>{text}</p>"}, "activation": {"type": "action"}}


def fight_club(count: int, chance: random.Random) -> str:
    listed = (
        f"<monster><name>{one.name}</name><ac>{one.ac}</ac><hp>{one.hp_text}</hp>"
        + "".join(
            f"<action><name>{name}</name><text>{text}</text></action>" for name, text in one.actions.items()
        )
        + "</monster>"
        for one in _monsters(count, chance)
    )
    return f"<compendium>{''.join(listed)}</compendium>"


def obsidian(count: int, chance: random.Random) -> str:
    blocks = (
        {
            "name": one.name,
            "ac": one.ac,
            "hp": one.hp,
            "hit_dice": f"{one.hit_dice}d8",
            "actions": _described(one),
        }
        for one in _monsters(count, chance)
    )
    return "".join(f"```statblock\n{yaml.safe_dump(block)}```\n" for block in blocks)


def pasted(count: int, chance: random.Random) -> str:
    return "".join(
        f"{one.name}\nLarge monstrosity, unaligned\nArmor Class {one.ac}\nHit Points {one.hp_text}\nSpeed 30 ft.\n"
        "Actions\n" + "".join(f"{name}. {text}\n" for name, text in one.actions.items()) + "\n"
        for one in _monsters(count, chance)
    )


def write_ups(count: int, chance: random.Random) -> str:
    return "".join(
        f"Division Name: Host {number}\n"
        f"Division Commander: The Reeve (F{chance.randint(5, 20)}, {chance.randint(8, 18)} Tactics, 12 Ldr)\n"
        f"1st - 3rd Banners: each has {chance.randint(100, 900)} infantry (F1),"
        f" {chance.choice(('chain mail', 'leather armour'))}, shield, spear. 10 Sergeants (F3), 1 Captain (F5).\n"
        f"4th Banner: {chance.randint(50, 300)} outriders (F2), leather armour, lances. Mounted on light war horses.\n"
        f"Training Factor: {chance.randint(12, 48)}\n\n"
        for number in range(count)
    )


WRITERS: dict[str, Callable[[int, random.Random], str]] = {
    writer.__name__: writer
    for writer in (five_e_bits, five_etools, foundry, fight_club, obsidian, pasted, write_ups)
}
