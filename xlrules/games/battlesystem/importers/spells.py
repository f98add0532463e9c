"""A Spellcasting trait or action: its DC, its slots and the spells that it lists."""

import re
from collections.abc import Sequence
from dataclasses import replace

from xlrules.engine.dice import Dice
from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.importers.figures import challenge, modifier, proficiency
from xlrules.games.battlesystem.importers.passage import IN_PART
from xlrules.games.battlesystem.importers.spell_names import is_srd_spell, names_in
from xlrules.games.battlesystem.importers.stat_block import SPELLCASTING, Entry, StatBlock
from xlrules.games.battlesystem.importers.values import first_few
from xlrules.games.battlesystem.importers.vocabulary import is_description, own_words, word_set, words_in
from xlrules.games.battlesystem.importers.wording import (
    ONCE_A_TURN,
    Remarks,
    added_together,
    limit_in,
    plain,
    rolls_in,
    short_name,
)
from xlrules.games.battlesystem.rules import spells as spell_list
from xlrules.games.battlesystem.rules.casting import CANTRIP_LEVELS, DC_OVER_BONUS, castings
from xlrules.games.battlesystem.rules.notation import Area, KnownSpell, Spellcasting
from xlrules.games.battlesystem.rules.notation.lists import parted
from xlrules.games.battlesystem.rules.notation.saves import ABILITY
from xlrules.games.battlesystem.rules.notation.traits import OWN_TERMS
from xlrules.rosters.files.prose import CARDINALS

_OTHER_NAMES = re.compile(r"\W*(?:spells|pact magic)\b")
_NTH = r"(?:st|nd|rd|th)"
_CASTERS = "(?:spell ?)?caster|artificer|bard|cleric|druid|paladin|ranger|sorcerer|warlock|wizard"
_HEADING = re.compile(
    r"(?=[ac1-9])(?:cantrips?(?::? \([^()]*\))?|(?P<at_will>at[- ]will|constant)"
    r"|(?P<uses>(?<![\d-])[1-9]\d|[1-9])e? ?/ ?(?:day|(?:long |short )?rest|week|month|year)(?: each| ea)?"
    rf"|(?:[1-9]{_NTH}? ?- ?)?(?P<level>[1-9]){_NTH}(?:[- ]level)?(?: ?\((?P<bracket>[^()]*)\))?)"
    r"(?: ?:|(?<=slots\))|(?<=slot\)))"
)
_SLOTS = re.compile(rf"(?:\d(?: \d{_NTH}[- ]level)?(?: spell)?(?: ?slots?)?|at[- ]will)?")
_CAST_AT = re.compile(rf"level ([1-9])|([1-9]){_NTH}[- ]level")
_ONE_SPELL = re.compile(
    r"\bcan innately cast (?!the following)(?:the )?([a-z' /]+?)(?: spell)?(?= at will| ?[(,.])"
)
_ALSO_AT_WILL = re.compile(r"\bcan cast ([a-z' ,]+) at will and(?= has the following)")
# A coven's spells need all three hags, and others may need a state such as rage.
_NOT_ALONE_OR_ALWAYS = re.compile(
    r"\bcoven\b|\bshared spellcasting|^(?:while(?! holding| carrying)|as long as)\b|(?<!form)(?<!self) only\)$"
)
# The words before and after the lists may say this much without being quoted.
_USUAL_PHRASES = re.compile(
    r"\bdc \d+|\d+ (?:st|nd|rd|th) level [a-z]+ spellcaster|"
    r"\d+ (?:to hit|(?:to|with) spell attacks)|attack bonus \d+|\d+ (?:st|nd|rd|th) level"
    r"|has \w+ \d (?:st|nd|rd|th) level spell slots|after finishing a short or long rest"
    r"|casts? one (?:of )?the following"
    r"|^while (?:holding|carrying)(?: or riding)? (?:the|its|his|her)(?: [a-z]+){1,3}?(?= it casts)"
    r"|when \w+ finish(?:es)? a short or long rest"
    r"|(?:no|only|without(?: requiring)?)"
    r"(?: material| spell| spellcasting| verbal| somatic| vocal| vocalized| or| and)* components?"
    r"|only [a-z ]+ as a component"
)
_USUAL_WORDS = word_set(
    "the a an it its he she his her they their you is are has have and as of with from that can innately innate cast"
    " casts casting knows following these spell spells spellcaster caster spellcasting psionic ability save attack"
    " attacks using uses prepared list regains regain expended slots intelligence wisdom charisma constitution int"
    " wis cha con artificer bard cleric druid paladin ranger sorcerer warlock wizard"
    " to which requires requiring needs needing primary score number who attribute modifier"
)
# All that the bracket after a damage spell may say, but for its dice.
_USUAL_REMARK = re.compile(
    rf"(?:(?:cast )?(?:as|at) (?:an? )?)?(?:level \d|\d{_NTH}[- ]level)(?: version| spell)?|see \W?actions\W? below|"
)
# After a cantrip, a level is its caster's.
_AS_A_CASTER = re.compile(
    rf"(?:(?:cast )?(?:as|at) (?:an? )?)?(?:level )?(\d\d?)(?:{_NTH}[- ]level|(?<=level \d))"
    r"(?: spellcaster| spell| version)?"
)
# No fight has a use for a longer range.
_ADDS_TO_A_SPELL = re.compile(r",? ?(?:range \d+ ft\.?|\+(?P<damage>\d) (?:bonus )?to each damage roll)")
# This is matched against words with no punctuation, in which the monster is "it".
_POTENT_CANTRIPS = re.compile(
    r"(?:it|he|she|the [a-z]+) (?:can add|adds) (?:its|his|her) [a-z]+(?: ability)? modifier"
    r" to the damage (?:it|he|she) deals with (?:any(?: [a-z]+)? cantrip|(?:its |his |her )?cantrips)"
)
# What a caster needs for its spells is taken to be at hand.
_COMPONENTS = re.compile(r"\brequiring (?:no components other than|only) [^:()]*:")
# A line that starts with a star and has several words is a footnote, unless it is a list or is in italics.
_FOOTNOTE = re.compile(
    r"\n\s*[*†]+ ?(?=(?:See |[A-Z][^\s,*]*(?: [^\s,*:]+){3}|\d [a-z]+(?:,| [^:\n]*$))[^*\n]*$)", re.M
)
_STRENGTH_IN_A_FOOTNOTE = re.compile(r"\n\* ?(\d beams,? \+\d (?:bonus )?to each damage roll)\.?$")
_HIGHEST_LEVEL = 9
_UNKNOWN_CASTER = StatBlock("", "")
# A sentence may call its monster by words that are not in its name.
_SUBJECT = re.compile(
    r"(?:^|\. )(?:(?:the|an?) )?([a-z'-]+(?: [a-z'-]+){0,2}?)"
    r"(?:'?s?(?: innate)? spellcasting| (?:can|is|has|knows|casts)\b)"
)
# Words that hold a damage spell's name may be another spell's, such as "venomous fireball", if no more than this.
_MOST_WORDS_IN_A_NAME = 3
_RULES = spell_list.usual_spells()
# A name with a space left out or two letters swapped, such as "firebolt", has the same letters.
_BY_LETTERS = {"".join(sorted(name.replace(" ", ""))): name for name in _RULES}
_DAMAGE_SPELLS = sorted(_RULES, key=len, reverse=True)
# Where a list has lost its commas altogether, the spells that have a rule can still be picked out.
_DAMAGE_SPELL = re.compile(rf"(?<!delayed blast )\b(?:{'|'.join(_DAMAGE_SPELLS)})\b(?: \([^()]*\))?")
_CASTS_ONE = re.compile(
    rf"^(?:[a-z'-]+ ){{1,3}}(?:casts|can cast) (?:the )?"
    rf"({'|'.join(_DAMAGE_SPELLS)})(?: spell)?(?= \((?:spell|save|dc)|,)"
)


def is_spellcasting(entry: Entry) -> bool:
    name = entry.name.lower()
    return "spellcasting" in name or bool(_OTHER_NAMES.match(name)) or _only_casts_its_spell(entry)


def _only_casts_its_spell(entry: Entry) -> bool:
    """As in "Fireball (2/Day). It casts fireball (DC 13)". One that gives the spell's dice is read as they say."""
    if " cast" not in entry.text or short_name(entry.name).lower() not in _RULES:
        return False
    text = plain(entry.text)
    return bool(_CASTS_ONE.match(text)) and not rolls_in(text)


def lists_spells(text: str) -> bool:
    """Whether the prose is that of a Spellcasting, whatever its heading."""
    return "pellcast" in text and bool(_HEADING.search(plain(text)))


def name_unused_spells(block: StatBlock, lists: list[Spellcasting], remarks: Remarks) -> None:
    """Names each spell in the record's own list that is not counted, an action or quoted already."""
    if not any(block.spell_names):
        return
    used = [spell.name for one in lists for spell in one.known] + [one.name for one in block.actions]
    letters = re.sub(r"\W", "", " ".join(used + remarks.notices).lower())
    unused = [
        name.strip()
        for name in block.spell_names
        # A list may have a wizard's name or a bracket that the prose lacks.
        if re.sub(r"^\s*\w+['’]s |\(.*|\W", "", name.lower()) not in letters
    ]
    if unused:
        remarks.unused("list of spells", ", ".join(unused))


def with_lists_joined(traits: list[Entry]) -> list[Entry]:
    """Some files make a trait of each line of a spell list, named "At will" or "1/day each"."""
    joined: list[Entry] = []
    for entry in traits:
        if joined and is_spellcasting(joined[-1]) and _HEADING.fullmatch(f"{entry.name.lower()}:"):
            joined[-1] = Entry(joined[-1].name, f"{joined[-1].text}\n{entry.name}: {entry.text}")
        else:
            joined.append(entry)
    return joined


def read_spells(entry: Entry, remarks: Remarks, caster: StatBlock = _UNKNOWN_CASTER) -> Spellcasting | None:
    """None if it lists no spells, or can be used only at times."""
    prose = _with_footnote_in_place(entry.text)
    # A footnote or another trait starts on a line of its own, with no full stop after the last spell.
    text = re.sub(
        r"\n\W*(?=(?:The|It|These|This|An?) |[A-Z][\w ]*\. |Rituals:|Recharge|\d+ [a-z ]+:|[A-Z]\w+ spell of)",
        ". ",
        _FOOTNOTE.sub(". ", prose),
    )
    # With that line break lost too, only a capital parts the last spell from what follows.
    text = re.sub(rf"({_DAMAGE_SPELL.pattern}) (?=[A-Z][a-z])", r"\1, ", text)
    # Some files have lost their commas, and keep two spaces where each one was.
    text = plain(re.sub(r"(?<=[\w)])  (?=\w)", ", ", text))
    # The SRD drops the wizard's name that the books give these spells.
    text = re.sub(r"\w+'s (?=acid arrow|freezing sphere|black tentacles)", "", text)
    limit = limit_in(ONCE_A_TURN.sub("", entry.name))
    headings = list(_HEADING.finditer(text))
    introduction = text[: headings[0].start()] if headings else text
    if _NOT_ALONE_OR_ALWAYS.search(f"{introduction} {entry.name.lower()}"):
        return None
    has_commas = bool(headings) and "," in text[headings[0].end() :]
    known: list[KnownSpell] = []
    own, unread = Remarks(), [_ALSO_AT_WILL.sub("", introduction), limit.unread]
    if limit.uses and len(headings) > 1:  # The lists have limits of their own.
        unread.append(plain(entry.name))
    if also := _ALSO_AT_WILL.search(introduction):
        known += _listed(also[1].replace(" and ", ", "), None, True, own)
    slots: dict[int, int] = {}
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        listed = text[heading.end() : following.start() if following else len(text)]
        listed, *footnote = re.split(r"\.(?![^()]*\))", listed, maxsplit=1)
        unread += footnote
        if "," not in listed and (
            not has_commas or len(listed.partition("(")[0].split()) > _MOST_WORDS_IN_A_NAME
        ):
            listed = _with_commas(listed, caster.actions)
        bracket = heading["bracket"] or ""
        if not _SLOTS.fullmatch(bracket) or (bracket[:1].isdigit() and int(heading["level"]) in slots):
            unread.append(heading[0])
        if count := re.match(r"\d", bracket):
            slots[int(heading["level"])] = int(count[0])
        at_will = bool(heading["at_will"]) or "will" in bracket
        # Under "Innate Spellcasting (1/Day)", some files list the one spell as at will.
        uses = int(heading["uses"]) if heading["uses"] else limit.uses if len(headings) == 1 else None
        known += _listed(listed, uses, at_will and not uses, own)
    if not headings and (only := _ONE_SPELL.search(text) or _CASTS_ONE.search(text)):
        at_will = "at will" in text or (only.re is _CASTS_ONE and limit.every_round)
        known = _listed(only[1], None if at_will else limit.uses or 1, at_will, own)
        unread[0] = text.replace(only[1], "").replace("at will", "")
    if not known or limit.recharge or limit.is_other:
        return None
    cantrip_levels = _levels_of_cantrips(text)
    spells = Spellcasting(
        tuple(dict.fromkeys(known)),
        dc=_figure(r"\bdc ?(\d\d?)\b", text),
        bonus=_figure(r"(?:attack bonus |(?=\+ ?\d+ (?:to hit|to spell|with spell)))\+ ?(\d\d?)", text),
        level=_figure(rf"\b(\d\d?){_NTH}[- ]level[- ]?(?:[a-z]+ )?(?:{_CASTERS})", text)
        or max(cantrip_levels, default=0)
        or None,
        slots=tuple(slots.get(level, 0) for level in range(1, max(slots, default=0) + 1)),
    )
    if cantrip_levels - {max((one for one in CANTRIP_LEVELS if one <= (spells.level or 1)), default=0)}:
        own.notices.append(
            f"its cantrips are printed at another strength than level {spells.level}, which is used."
        )
    if not spells.level and any(map(_is_damage_cantrip, known)):
        spells = replace(spells, level=_usual_level(spells, caster))
    if spells.dc is spells.bonus is None and _never_cast(spells) and (dc := _usual_dc(text, caster)):
        spells = replace(spells, dc=dc)
        own.notices.append(f"its Spellcasting prints no save DC. Its scores and CR give {dc}.")
    if idle := _never_cast(spells):
        own.notices.append(
            f"its Spellcasting lacks the save DC or the slots that it needs to cast {first_few(idle)}."
        )
    _quote_other_terms(". ".join(unread), spells, caster.name, own)
    remarks.add(own)
    return spells


def _with_footnote_in_place(text: str) -> str:
    """A footnote that gives a spell's beams and damage is the remark of the one spell that has its star."""
    note = _STRENGTH_IN_A_FOOTNOTE.search(text)
    if not note or text.count("*") != 2:
        return text
    return text[: note.start()].replace("*", f" ({note[1]})") + text[note.end() :]


def without_own_versions(
    spells: Spellcasting, actions: Sequence[Entry], areas: Sequence[Area]
) -> Spellcasting:
    """Drops each spell that is counted as an area, or that an action spells out with other figures."""
    own = {area.name.lower() for area in areas}
    own |= {short_name(action.name).lower() for action in actions if _differs(action, spells)}
    return replace(spells, known=tuple(one for one in spells.known if one.name not in own))


def listed_in(action: Entry, lists: Sequence[Spellcasting]) -> tuple[KnownSpell, Spellcasting] | None:
    """The spell that the action spells out, and its list."""
    name = short_name(action.name).lower()
    return next(((known, one) for one in lists for known in one.known if known.name == name), None)


def as_cast(action: Entry, known: KnownSpell, spells: Spellcasting) -> Entry | None:
    """The action with its spell's uses. None if it deals no damage, or no other than the listed spell does."""
    rule, limit = _RULES.get(known.name), limit_in(action.name)
    if not rolls_in(plain(action.text)) or (rule and not _differs(action, spells)):
        return None
    if limit.uses or limit.recharge or limit.is_cantrip or (rule and not rule.level and not known.uses):
        return action
    stated = _CAST_AT.search(action.name.lower())
    level = int(stated[1] or stated[2]) if stated else rule and rule.level
    uses = known.uses or (level and sum(spells.slots[level - 1 :]))
    bracket = "At Will" if known.at_will else f"{uses}/Day" if uses else "Requires a Slot"
    return Entry(f"{short_name(action.name)} ({bracket})", action.text)


def adds_to_cantrips(trait: Entry, caster: StatBlock) -> int:
    """What a trait such as Potent Cantrip adds to the damage of its cantrips."""
    if "cantrip" not in trait.text or not _POTENT_CANTRIPS.fullmatch(
        words_in(plain(trait.text), caster.name)
    ):
        return 0
    lists = (one for one in (*caster.spellcasting, *caster.traits, *caster.actions) if is_spellcasting(one))
    return max([0, *(_casting_modifier(plain(one.text), caster) or 0 for one in lists)])


def with_potent_cantrips(spells: Spellcasting, more: int) -> Spellcasting:
    known = (replace(one, more_damage=more) if _is_damage_cantrip(one) else one for one in spells.known)
    return replace(spells, known=tuple(known)) if more else spells


def counted_names(lists: Sequence[Spellcasting]) -> set[str]:
    """The names of the listed spells that have a rule."""
    return {known.name for one in lists for known in one.known if known.name in _RULES}


def _is_damage_cantrip(known: KnownSpell) -> bool:
    return known.name in _RULES and not _RULES[known.name].level


def _usual_level(spells: Spellcasting, caster: StatBlock) -> int | None:
    """By the SRD, an innate cantrip with no level takes the challenge rating. It matters only from level 5."""
    # A caster gains slots of a new level at every odd level of its own.
    level = 2 * len(spells.slots) - 1 if spells.slots else int(float(str(challenge(caster.cr) or 0)))
    return level if level >= CANTRIP_LEVELS[0] else None


def _casting_modifier(text: str, caster: StatBlock) -> int | None:
    ability = re.search(rf"(?:ability is|using) ({ABILITY})\b", text)
    score = caster.scores.get(ability[1][:3]) if ability else None
    return None if score is None else modifier(score)


def _usual_dc(text: str, caster: StatBlock) -> int | None:
    """By the SRD, this is 8 plus its proficiency bonus and its spellcasting ability's modifier."""
    bonus = _casting_modifier(text, caster)
    if bonus is None or challenge(caster.cr) is None or re.search(r"\bdc\b", text):
        return None
    return DC_OVER_BONUS + proficiency(caster.cr) + bonus


def _never_cast(spells: Spellcasting) -> list[str]:
    """The damage spells that a fight cannot use, for lack of a figure."""
    return [
        one.name
        for one in spells.known
        if one.name in _RULES and not any(castings([replace(spells, known=(one,))], _RULES))
    ]


def _quote_other_terms(text: str, spells: Spellcasting, owner: str, remarks: Remarks) -> None:
    subjects = [
        *re.findall(r"^(?:the|an?) ([a-z'-]+)", text),
        *filter(is_description, _SUBJECT.findall(text)),
    ]
    names = " ".join([owner, *subjects])
    used = {spells.dc, spells.bonus, spells.level, len(spells.slots), *spells.slots}
    for sentence in text.split(". "):
        unknown = set(_USUAL_PHRASES.sub("", words_in(sentence, names)).split()) - _USUAL_WORDS
        unknown |= {number for number in re.findall(r"\d{1,3}", sentence) if int(number) not in used}
        if unknown := {word.removesuffix("'s") for word in unknown} - own_words(names):
            terms = unknown & set(words_in(_COMPONENTS.sub("", sentence), names).split())
            may_limit = re.search(r"\bdc\b|\bfollowing\b", sentence) and not is_description(" ".join(terms))
            # A limit on a list with no damage spell changes no figure.
            is_in_doubt = may_limit and any(one.name in _RULES for one in spells.known)
            (remarks.partly_used if is_in_doubt else remarks.unused)(SPELLCASTING, sentence)
            remarks.left_out.append(f"{SPELLCASTING} ({IN_PART})")


def _with_commas(listed: str, actions: Sequence[Entry]) -> str:
    """An action's name shows where a longer name, such as "venomous fireball", only holds a known spell's."""
    names = {short_name(action.name).lower(): "-level" in action.name.lower() for action in actions}
    longer = [
        re.escape(name)
        for name, is_a_spell in names.items()
        if name not in _RULES and (_DAMAGE_SPELL.search(name) or (is_a_spell and _ends_in_a_spell(name)))
    ]
    return re.sub("|".join([*longer, _DAMAGE_SPELL.pattern]), r",\g<0>,", listed)


def _ends_in_a_spell(name: str) -> bool:
    return not is_srd_spell(name) and is_srd_spell(name.partition(" ")[2])


def _differs(action: Entry, caster: Spellcasting) -> bool:
    """Whether the action spells out a damage spell with dice or a DC that the list would not give it."""
    spell = _RULES.get(short_name(action.name).lower())
    # Magic missile is printed dart by dart.
    if not spell or spell.name == "magic missile":
        return False
    text = plain(action.text)
    usual = spell.damage.dice
    if not spell.level:
        usual = sum((spell.more_dice for level in CANTRIP_LEVELS if level <= (caster.level or 1)), usual)
    groups = added_together(text, rolls_in(text))
    try:
        has_other_dice = bool(groups) and sum((roll.part().dice for roll in groups[0]), Dice()) != usual
    except XlrulesError:
        return True
    return has_other_dice or _figure(r"\bdc ?(\d\d?)\b", text) not in (None, caster.dc)


def _listed(text: str, uses: int | None, at_will: bool, remarks: Remarks) -> list[KnownSpell]:
    spells = []
    # A list that has lost its commas still shows that a spell ends with its bracket.
    pieces = parted(re.sub(r"\) (?=[a-z])", "), ", text), ",;")
    for piece in (one for run in pieces for one in _each_spell(run)):
        words, _, remark = piece.removesuffix(")").partition("(")
        if re.search(
            r"[\d:]", words
        ):  # This heading was not understood, and it governs the rest of the list.
            remarks.unused(SPELLCASTING, text[max(0, text.find(words)) :])
            remarks.left_out.append(f"{SPELLCASTING} ({IN_PART})")
            break
        name = " ".join(re.findall(r"[a-z][a-z'/-]*", words.removeprefix("and ")))
        name = _BY_LETTERS.get("".join(sorted(name.replace(" ", ""))), name)
        more_damage = 0
        if name in _RULES:
            more_damage = sum(int(added or 0) for added in _ADDS_TO_A_SPELL.findall(remark))
            remark = _ADDS_TO_A_SPELL.sub("", remark).strip(", ")
        steps = _steps_up(name, remark)
        is_altered = name in _RULES and steps is None and not _USUAL_REMARK.fullmatch(remark)
        # Words that run on after a damage spell's name would otherwise hide it.
        runs_on = name not in _RULES and _DAMAGE_SPELL.match(name)
        if is_altered or runs_on or _DAMAGE_SPELL.search(remark):
            remarks.unused(SPELLCASTING, piece)
            remarks.left_out.append(f"{name} {OWN_TERMS}")
        elif name:
            stated = None if name in _RULES and not _RULES[name].level else _CAST_AT.search(remark)
            level = (
                int(stated[1] or stated[2])
                if stated
                else steps and _RULES[name].level and _RULES[name].level + steps
            )
            level = min(level or 0, _HIGHEST_LEVEL) or None
            spells.append(KnownSpell(name, uses, at_will, level, more_damage))
    return spells


def _each_spell(piece: str) -> list[str]:
    """Parts names that have no comma between them. A bracket belongs to the last."""
    run, bracket, remark = piece.partition("(")
    *earlier, last = names_in(run, _RULES)
    return [*earlier, f"{last} {bracket}{remark}".strip()] if earlier else [piece]


def _steps_up(name: str, remark: str) -> int | None:
    """How far above its usual strength a remark such as "2d10" or "5 rays" puts a damage spell, if any level does."""
    if (spell := _RULES.get(name)) and remark:
        if not spell.level and (caster := _AS_A_CASTER.fullmatch(remark)):
            return sum(level <= int(caster[1]) for level in CANTRIP_LEVELS)
        remark = re.sub(r"[a-z]+", lambda word: str(CARDINALS.get(word[0], word[0])), remark)
        dice, attacks = spell.damage.dice, spell.attacks
        kind = spell.damage.parts[0].type
        for steps in range(_HIGHEST_LEVEL):
            of_dice = (str(dice), f"{dice} damage", f"{dice} {kind} damage")
            if remark in (*of_dice, f"{attacks} rays", f"{attacks} beams"):
                return steps
            dice, attacks = dice + spell.more_dice, attacks + spell.more_attacks
    return None


def _levels_of_cantrips(text: str) -> set[int]:
    """For each cantrip that is printed stronger than usual, the least caster level that makes it so."""
    spells = (found[0].partition(" (") for found in _DAMAGE_SPELL.finditer(text))
    steps = (
        _steps_up(name, _ADDS_TO_A_SPELL.sub("", remark[:-1]))
        for name, _, remark in spells
        if not _RULES[name].level
    )
    return {CANTRIP_LEVELS[:count][-1] for count in steps if count}


def _figure(pattern: str, text: str) -> int | None:
    found = re.search(pattern, text)
    return int(found[1]) if found else None
