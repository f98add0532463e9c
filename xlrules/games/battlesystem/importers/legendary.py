"""The legendary actions that are plain attacks, as many as the creature can take in a round."""

import re
from collections import Counter
from dataclasses import dataclass

from xlrules.games.battlesystem.importers.attacks import AttackAction, read_attack
from xlrules.games.battlesystem.importers.multiattack.action_names import ActionNames
from xlrules.games.battlesystem.importers.multiattack.reader import Multiattack
from xlrules.games.battlesystem.importers.passage import IN_PART
from xlrules.games.battlesystem.importers.routine import MOST_ATTACKS, Fighting, strength
from xlrules.games.battlesystem.importers.stat_block import Entry
from xlrules.games.battlesystem.importers.vocabulary import own_words, word_set, words_in
from xlrules.games.battlesystem.importers.wording import Remarks, limit_in, plain, short_name
from xlrules.games.battlesystem.rules.notation import Attack
from xlrules.rosters.files.prose import CARDINALS

USUAL_BUDGET = 3

_BUDGET = re.compile(
    rf"(?:take |has |^)(\d|{'|'.join(CARDINALS)}) legendary actions?(?: (?:per|a|each) round)?"
    r"|legendary action uses:? (\d)"
    r"|legendary actions \((\d)(?:(?:/| per )(?:turn|round))?\)"
)
# An introduction with no more than these words only gives the usual rules for legendary actions.
_INTRODUCTION = word_set(
    "the a it its he she his her they their can take has legendary action actions option options choosing from"
    " following below only one be used at time and end of another creature's creatures turn regains regain spent"
    " start immediately after expend use uses to all expended each turns are regained"
)
# No battle is fought in a lair.
_IN_ITS_LAIR = re.compile(r" \(\d in lair\)")
# Fight Club calls the monster by its type, as in "the fiend (demon) can take".
_SUBTYPE = re.compile(r"(\bthe [a-z]+) \([a-z-]+(?:,? [a-z-]+)?\)(?= can take| regains)")
_COST = re.compile(r"\((?:costs? )?([1-9])(?: actions?)?[),;]", re.I)
_MOVE = (
    r"(?:moves?|fly|flies|swims?|leaps?|teleports?)(?: up to)?"
    r"(?: (?:half )?(?:its|his|her) (?:[a-z]+ )?speed| \d+ (?:feet|ft))?(?: towards? an? [a-z]+)?"
    r"(?: to an unoccupied space(?: (?:that )?(?:it|he|she) can see"
    r"| within \d+ feet(?: of (?:itself|himself|herself|a creature))?)*)?"
    r"(?:,? without provoking opportunity attacks)?"
)
_SUBJECT = r"(?:it|he|she|(?:the )?[a-z'-]+(?: [a-z'-]+)?)"
_MOVING = re.compile(
    r", along with anything \w+ is wearing or carrying,"
    rf"|\b(?:can )?{_MOVE}(?:,? (?:and then|and|then)|\.) (?:(?:it|he|she) )?(?:can )?(?:then )?"
    r"(?=(?:can )?(?:makes?|attacks)\b)"
    rf"|(?:,? and (?:then )?|, then ){_MOVE}(?=\.|$)| before or after (?:teleporting|moving)"
    rf"|(?:before or )?after the attack(?: hits or misses)?, {_SUBJECT} can {_MOVE}\.?"
    r"|this move\w* doesn't provoke opportunity attacks\.?"
)
# What it does before its attack, if that asks nothing of anyone else.
_LEAD = re.compile(
    rf"^(?P<subject>{_SUBJECT}) (?P<rider>(?:moves|teleports|burrows|changes|uses)\b"
    r"(?:(?!\b(?:if|when|while|attack|must|each)\b)[^.])*?)"
    r"(?:,? (?:and then|and|then)|\.(?: (?:before|after) the move,)?)(?: it| he| she)?(?: then)?"
    r"(?= (?:can make|makes) )"
)
# Another creature may make the attack for it, but only its own attacks are known.
_OR_ANOTHER = re.compile(rf"^(?P<subject>{_SUBJECT}) (?P<rider>or (?:an?|one) [a-z\d' -]+?)(?= makes )")
# What follows the name of its attack, in that sentence or later ones.
_TRAIL = re.compile(
    r"(?<=attack)(?:,? with advantage| (?:that has|with) a (?:reach|range) of| that deals an extra"
    r"| (?:against|at) (?:one|a) creature (?:it can see )?within \d+ (?:feet|ft) of (?:it|him|her)(?=\.)"
    r"| against a target of [a-z']+ choosing(?=\.)| at any point).*"
    r"|(?<=[a-z]),? (?:and then|and|then) (?=its mount|uses |moves |(?:may|can) (?:fly|move)).*|\. .+"
)
# With these words, what follows an attack may limit it, change it or repeat it.
_CHANGES_THE_ATTACK = re.compile(
    r"\b(?:only|unless|again|once|instead(?!\.?$)|(?:all|no|half) damage|(?<!n't have )disadvantage on th\w+ attack"
    r"|(?<!reaction to )makes? [\w' -]+ attacks?)\b|(?:not|n't) (?:take|deal)"
)
# Another creature acts, or the roll is not an attack roll.
_NOT_ITS_ATTACK = re.compile(
    r"^(?:an?|one|each) (?:[a-z]+ ){1,4}(?:can make|makes|attacks with)\b|\b(?:check|sav(?:e|ing throw))\b"
)
_ONCE = re.compile(
    r"(?: and |(?:^|(?<=\. ))[a-z' -]*)can't take this action again until (?:the start of )?\w+ next turn\.?"
)
_NAMED_ATTACK = r"[a-z'-]+(?: [a-z'-]+)? attack"
_CHOICE_OF_ATTACKS = re.compile(
    rf"(?<=makes one )(?:{_NAMED_ATTACK}, )*{_NAMED_ATTACK},? or {_NAMED_ATTACK}(?=\.?$)"
)
# Where a file has lost a line break, one legendary action runs on in the text of another.
_RUN_ON = re.compile(r"\.\s+([A-Z][\w' -]{1,40}) \(Costs? \d Actions\)\.")
# Some files list other kinds of action after the legendary ones, under such a heading.
_OTHER_KIND = re.compile(r"(?i)\W*(?:mythic|lair|regional|villain) (?:action|effect)")


@dataclass(frozen=True)
class _Option:
    name: str
    attacks: Counter[AttackAction]
    cost: int
    once_a_round: bool
    # What it adds to its attacks or offers besides them, such as a spell.
    riders: tuple[str, ...]


def read_legendary(entries: list[Entry], fighting: Fighting, owner: str) -> list[Attack]:
    remarks, budget, options = fighting.remarks, USUAL_BUDGET, []
    other_kinds = (place for place, one in enumerate(entries) if _OTHER_KIND.match(one.name or one.text))
    last = min(next(other_kinds, MOST_ATTACKS), MOST_ATTACKS)
    for place, entry in enumerate(entries):
        remarks.left_out += _RUN_ON.findall(entry.text)
        text = plain(f"{entry.name} {entry.text}")
        if place < last and (stated := _BUDGET.search(text)):
            number = next(filter(None, stated.groups()))
            budget = CARDINALS.get(number) or int(number)
            _quote_other_terms(text, stated[0], owner, remarks)
        elif place < last and (option := _option(entry, fighting, owner)):
            options.append(option)
        elif entry.name:
            remarks.left_out.append(short_name(entry.name))
        else:
            _quote_other_terms(text, "", owner, remarks)
    taken = _most_damage(options, budget)
    remarks.left_out += [option.name for option in options if option not in taken]
    remarks.left_out += [f"{option.name} ({IN_PART})" for option in taken if option.riders]
    for option in taken:
        for rider in option.riders:
            remarks.unused(option.name, rider)
    chosen = _attacks(taken)
    for attack in chosen:
        remarks.left_out += attack.left_out
        remarks.notices += attack.hit.remarks.notices
    return [made for attack, count in chosen.items() if (made := attack.made(count))]


def _quote_other_terms(introduction: str, budget: str, owner: str, remarks: Remarks) -> None:
    introduction = _SUBTYPE.sub(r"\1", introduction)
    # The introduction may call the monster by a word that is not in its name.
    names = " ".join([owner, *re.findall(r"\bthe ([a-z-]+(?: [a-z-]+)?) (?:can take|regains)", introduction)])
    for sentence in _IN_ITS_LAIR.sub("", introduction).split(". "):
        if set(words_in(sentence.replace(budget, "", 1), names).split()) - _INTRODUCTION - own_words(names):
            remarks.unused("legendary actions", sentence)
            remarks.left_out.append(f"legendary actions ({IN_PART})")


def _option(entry: Entry, fighting: Fighting, owner: str) -> _Option | None:
    text = plain(entry.text)
    bare = _ONCE.sub("", _MOVING.sub(" ", text)).replace("  ", " ").replace(" .", ".").strip()
    bare, riders = _without_riders(bare)
    if own := read_attack(entry, owner):
        routines, riders = [Counter({own: own.targets})], ()
    elif _NOT_ITS_ATTACK.search(bare):
        return None
    else:
        others = [short_name(one.name) for one in fighting.other_actions[:MOST_ATTACKS]]
        reader = Multiattack(fighting.attacks, others, owner=owner)
        bare, lacking = _with_own_attacks(bare, reader.names)
        reader.read(bare)
        riders += (*lacking, *(_as_printed(name, text) for name in reader.alongside))
        routines = (
            []
            if reader.remarks.left_out or reader.remarks.notices or reader.repeated
            else [found.tally for one in reader.routines if (found := one.in_form(fighting.form))]
        )
    usable = [one for one in routines if all(attack.always_ready and attack.made(1) for attack in one)]
    attacks = max(usable, key=_worth, default=Counter[AttackAction]())
    limit = limit_in(entry.name)
    is_ready = limit.every_round and limit.allows(fighting.form) and not limit.unread
    if not (is_ready and any(attack.harms for attack in attacks)):
        return None
    cost = _COST.search(entry.name)
    is_once = bool(_ONCE.search(text))
    return _Option(short_name(entry.name), attacks, int(cost[1]) if cost else 1, is_once, riders)


def _as_printed(action: str, text: str) -> str:
    """The reader calls any casting Spellcasting, but a notice quotes the stat block's own words."""
    casts = re.search(r"\bcasts? [^.,]+?(?=[.,]| or makes| and makes|$)", text)
    return casts[0] if casts and action.lower() not in text else action


def _without_riders(text: str) -> tuple[str, tuple[str, ...]]:
    """Parts an attack from the words that only add to it, so that it counts and they are quoted."""
    riders = []
    if lead := _LEAD.match(text) or _OR_ANOTHER.match(text):
        text = lead["subject"] + text[lead.end() :]
        riders.append(lead["rider"])
    trail = _TRAIL.search(text)
    if trail and not _CHANGES_THE_ATTACK.search(trail[0]):
        text = text[: trail.start()]
        riders.append(trail[0])
    return text, tuple(riders)


def _with_own_attacks(text: str, names: ActionNames) -> tuple[str, list[str]]:
    """Variants of a monster may share one choice of attacks. Those that this one lacks are taken out, to be quoted."""
    choice = _CHOICE_OF_ATTACKS.search(text)
    offered = re.split(r",? or |, ", choice[0]) if choice else []
    own = [attack for attack in offered if names.coded(attack) != attack]
    if not choice or own in ([], offered):
        return text, []
    kept = " or ".join(attack.removesuffix(" attack") for attack in own)
    return f"{text[: choice.start()]}{kept} attack", [", ".join(one for one in offered if one not in own)]


def _worth(attacks: Counter[AttackAction]) -> tuple[float, bool]:
    """Of two that deal the same damage, the melee attacks are taken."""
    _, is_melee, damage = strength(attacks)
    return damage, is_melee


def _attacks(options: list[_Option]) -> Counter[AttackAction]:
    return sum((option.attacks for option in options), Counter[AttackAction]())


def _most_damage(options: list[_Option], budget: int) -> list[_Option]:
    """Solves the knapsack problem. `best[n]` is the best choice that costs at most n."""
    best: list[list[_Option]] = [[] for _ in range(budget + 1)]
    for option in options:
        amounts = range(option.cost, budget + 1)
        for spent in reversed(amounts) if option.once_a_round else amounts:
            with_it = [*best[spent - option.cost], option]
            best[spent] = max(best[spent], with_it, key=lambda one: (strength(_attacks(one))[2], bool(one)))
    return best[budget]
