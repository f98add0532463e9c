"""Chooses what a monster fights with: one form, one routine, and the attacks that it could use instead."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from xlrules.errors import quoted
from xlrules.games.battlesystem.importers.attack_options import with_options_apart
from xlrules.games.battlesystem.importers.attacks import ATTACK, AttackAction, read_attack
from xlrules.games.battlesystem.importers.damage_types import with_types_stated
from xlrules.games.battlesystem.importers.entries import (
    is_multiattack,
    with_limit_in_name,
    with_options_joined,
)
from xlrules.games.battlesystem.importers.multiattack.reader import Multiattack
from xlrules.games.battlesystem.importers.multiattack.routines import Routine, Step
from xlrules.games.battlesystem.importers.multiattack.stand_ins import stand_ins, with_stand_ins
from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.wording import (
    Remarks,
    limit_in,
    plain,
    quotation,
    short_name,
    with_remarks,
)
from xlrules.games.battlesystem.rules.notation import Attack
from xlrules.games.battlesystem.rules.notation.attacks import MELEE, RANGED
from xlrules.games.battlesystem.rules.routines import SUFFIXES

# No published monster has half as many. The limit keeps the work in step with the input.
MOST_ATTACKS = 30
# Of forms that fight equally well, this one is used, or else its true form. The bestiary's "werewolf" is in it too.
USUAL_FORM = "hybrid"
_TRUE_FORM = "true"
_IN_PART = "Multiattack (in part)"
# The attack that follows these words is another creature's, or needs another's help.
_GRANTS_THE_NEXT = re.compile(r"\bthe following (?:additional )?(?:attack|action)\b[^.:]{0,100}:\s*$")


@dataclass
class Fighting:
    """What a stat block's actions come to."""

    # The form of a shapechanger that fights best, or "".
    form: str = ""
    routine: Counter[AttackAction] = field(default_factory=Counter)
    # The attacks that it makes more often or harder in melee than from afar. `instead` has their throws.
    kept_in_hand: set[AttackAction] = field(default_factory=set)
    instead: list[Attack] = field(default_factory=list)
    # The attacks of every form, and the actions that make no attack roll.
    attacks: list[AttackAction] = field(default_factory=list)
    other_actions: list[Entry] = field(default_factory=list)
    # The names of the other actions that its Multiattack includes.
    alongside: list[str] = field(default_factory=list)
    # How often its Multiattack surely allows each of those in a turn, and the ones that it may allow twice or more.
    uses_a_turn: Counter[str] = field(default_factory=Counter)
    repeated: list[str] = field(default_factory=list)
    remarks: Remarks = field(default_factory=Remarks)


def strength(counts: Counter[AttackAction]) -> tuple[bool, bool, float]:
    """Routines are ranked by this: harmful ones first, then those for melee, then by their damage."""
    harmful = [attack for attack in counts if attack.harms]
    damage = sum(count * attack.usual_damage for attack, count in counts.items())
    return bool(harmful), all(attack.melee for attack in harmful), damage


def name_from_afar(attack: AttackAction) -> str:
    """What `instead` calls an attack that the routine keeps in hand, such as "Thrown Spear"."""
    return f"{attack.range.title()} {attack.name}"


def name_by_type(attack: AttackAction, kind: str) -> str:
    return f"{kind.title()} {attack.name}"


def with_stray_actions(block: StatBlock) -> StatBlock:
    """Some files list actions among the traits. They start at the first attack, or the Multiattack uses them."""
    starts = (
        place
        for place, trait in enumerate(block.traits)
        # A numbered attack is a line of a table to roll on.
        if is_multiattack(trait) or (ATTACK.match(trait.text) and not trait.name[:1].isdigit())
    )
    first = next(starts, len(block.traits))
    traits, actions = block.traits[:first], block.actions + block.traits[first:]
    text = " ".join(entry.text for entry in filter(is_multiattack, actions))
    used = [
        trait
        for trait in traits
        if (name := short_name(trait.name))
        and name in text
        and re.search(rf"(?:^|\b[Uu]ses? (?:of )?){re.escape(name)}(?! trait)", text)
    ]
    if not used and first == len(block.traits):
        return block
    return replace(block, traits=[trait for trait in traits if trait not in used], actions=actions + used)


def read_actions(block: StatBlock) -> Fighting:
    fighting = Fighting()
    attacks: list[AttackAction] = []
    multiattacks: list[Entry] = []
    entries = with_options_joined(list(map(with_limit_in_name, dict.fromkeys(block.actions))))
    entries = [with_types_stated(entry, block) for entry in with_options_apart(entries)]
    for before, entry in pairwise([Entry("", ""), *entries]):
        if is_multiattack(entry):
            multiattacks.append(entry)
        elif not _grants_the_next(before) and (attack := read_attack(entry, block.name)):
            attacks.append(attack)
        else:
            fighting.other_actions.append(entry)
    if attacks[MOST_ATTACKS:]:
        fighting.remarks.notices.append(f"only its first {MOST_ATTACKS} attacks were read.")
        del attacks[MOST_ATTACKS:]
    routines = _routines(block, attacks, multiattacks[:MOST_ATTACKS], fighting) if multiattacks else []
    routines = _with_true_form_named(routines, attacks)
    forms = {form for one in attacks for form in one.limit.forms} | {
        form for one in routines for form in one.forms
    }
    own_forms = {_TRUE_FORM, *block.name.lower().split()}
    ranked = sorted(forms, key=lambda form: (form != USUAL_FORM, form not in own_forms, form)) or [""]
    options = {form: _options(form, attacks, routines) for form in ranked}
    best = {form: _best(options[form]) for form in ranked}
    usable = [attack for attack in attacks if attack.always_ready and attack.harms]
    fighting.form = max(
        best,
        key=lambda form: (
            # A vampire's bat form has only a bite, which needs a helpless target.
            any(one in usable for one in best[form]),
            strength(best[form]),
            # A weapon that names no form suits them all, but only one may have the legendary attacks too.
            sum(one.limit.allows(form) for one in usable),
        ),
    )
    fighting.attacks = attacks
    fighting.routine = best[fighting.form]
    mixes = (mix.tally for one in options[fighting.form] for mix in (one, one.strongest))
    if any(_is_a_stronger_mix(mix, fighting.routine) for mix in mixes):
        fighting.remarks.left_out.append("Multiattack (mixing in a ranged attack)")
    _trim(fighting)
    _account_for(attacks, options[fighting.form], fighting)
    fighting.instead += _with_other_types(options[fighting.form], fighting)
    return fighting


def _with_true_form_named(routines: list[Routine], attacks: list[AttackAction]) -> list[Routine]:
    """A Multiattack may say "in fox form" of the attacks that are marked "True Form Only"."""
    marked = {form for attack in attacks for form in attack.limit.forms}
    unmarked = {form for routine in routines for form in routine.forms} - marked
    if _TRUE_FORM not in marked or len(unmarked) != 1 or any(_TRUE_FORM in one.forms for one in routines):
        return routines
    return [
        replace(one, forms=one.forms - unmarked | {_TRUE_FORM}) if one.forms & unmarked else one
        for one in routines
    ]


def _grants_the_next(entry: Entry) -> bool:
    return "following" in entry.text and bool(_GRANTS_THE_NEXT.search(entry.text))


def _routines(
    block: StatBlock, attacks: list[AttackAction], multiattacks: list[Entry], fighting: Fighting
) -> list[Routine]:
    texts = [plain(entry.text) for entry in multiattacks]
    counts_parts = re.search(r"as many|number of|each of|\bper\b", " ".join(texts))
    traits = " ".join(plain(trait.text) for trait in block.traits) if counts_parts else ""
    others = [
        short_name(entry.name) for entry in (fighting.other_actions + block.bonus_actions)[:MOST_ATTACKS]
    ]
    reader = _read_all(Multiattack(attacks, others, traits, block.name), multiattacks, texts)
    if _IN_PART in reader.remarks.left_out:
        respelt = list(map(reader.names.respelt, texts))
        again = _read_all(Multiattack(attacks, others, traits, block.name), multiattacks, respelt)
        reader = reader if _IN_PART in again.remarks.left_out else again
    # 5e-bits has an entry for each form, whose Multiattack still names the attacks of the others.
    is_one_form = re.search(r", \w+ Form$", block.name)
    is_unread = _IN_PART in reader.remarks.left_out and not is_one_form
    if is_unread and (swaps := stand_ins(" ".join(texts), reader.names, attacks)):
        mended = [with_stand_ins(text, swaps) for text in texts]
        again = _read_all(Multiattack(attacks, others, traits, block.name), multiattacks, mended)
        again.remarks.notices += [
            f"its Multiattack names {quoted(lacking)}, which it lacks, so its {name} stands in."
            for lacking, name in swaps.items()
        ]
        reader = reader if _IN_PART in again.remarks.left_out else again
    fighting.alongside = list(Counter(reader.alongside) - Counter(reader.alone))
    fighting.uses_a_turn, fighting.repeated = reader.uses_a_turn, reader.repeated
    if reader.routines or not any(limit_in(entry.name).every_round for entry in multiattacks):
        if not is_one_form:
            fighting.remarks.add(reader.remarks)
    elif reader.alongside and not reader.remarks.has_doubt and "attack" not in " ".join(texts):
        # It only uses actions that make no attack roll, and a fight takes those one at a time.
        fighting.remarks.left_out.append("Multiattack")
        fighting.remarks.unused("Multiattack", " ".join(texts))
    else:
        result = "it makes one attack" if attacks else "it has no attack"
        fighting.remarks.left_out.append("Multiattack")
        fighting.remarks.notices.append(
            f"its Multiattack, {quotation(multiattacks[0].text)}, was not understood, so {result}."
        )
    return reader.routines


def _read_all(reader: Multiattack, multiattacks: list[Entry], texts: list[str]) -> Multiattack:
    for entry, text in zip(multiattacks, texts, strict=True):
        limit = limit_in(entry.name)
        if limit.every_round:
            reader.read(text, limit.forms)
            if limit.unread:
                reader.remarks.partly_used("Multiattack", limit.unread)
                reader.remarks.left_out.append(_IN_PART)
        else:
            reader.remarks.left_out.append("Multiattack (at times)")
    return reader


def _options(form: str, attacks: list[AttackAction], routines: list[Routine]) -> list[Routine]:
    """The routines of one form. With no harmful Multiattack but throws, it makes its first melee attack."""
    usable = [found for routine in routines if (found := routine.in_form(form))]
    own = [attack for attack in attacks if attack.limit.allows(form)]
    harmful = [routine for routine in usable if any(step.best.harms for step in routine.steps)]
    if not own or not all(routine.needs_a_throw for routine in harmful):
        return usable
    first = max(own, key=lambda attack: (attack.harms, attack.always_ready, attack.melee))
    return [Routine((Step(1, (first,)),)), *harmful]


def _best(routines: Sequence[Routine]) -> Counter[AttackAction]:
    tallies = (routine.tally for routine in routines if not routine.needs_a_throw)
    return max(tallies, key=strength, default=Counter())


def _is_a_stronger_mix(other: Counter[AttackAction], routine: Counter[AttackAction]) -> bool:
    """Whether a shot and another kind of attack together deal more than the routine. `instead` cannot hold them."""
    is_mix = len(other) > 1 and not all(attack.melee for attack in other)
    return is_mix and strength(other)[-1] > strength(routine)[-1]


def _trim(fighting: Fighting) -> None:
    routine = fighting.routine
    while len(routine) > len(SUFFIXES):
        weakest = min(routine, key=lambda attack: routine[attack] * attack.usual_damage)
        fighting.remarks.left_out.append(weakest.name)
        fighting.remarks.notices.append(
            f"a routine holds {len(SUFFIXES)} kinds of attack, so {quoted(weakest.name)} is left out."
        )
        del routine[weakest]


def _account_for(attacks: list[AttackAction], routines: list[Routine], fighting: Fighting) -> None:
    """Lists each attack as one that it could use instead, or names it as left out."""
    remarks = fighting.remarks
    for attack in attacks:
        in_routine = attack in fighting.routine
        made, in_melee = (
            attack.made(_most_uses(attack, routines, MELEE)),
            _most_uses(attack, routines, RANGED),
        )
        if not in_routine and not (
            made and attack.harms and attack.always_ready and attack.limit.allows(fighting.form)
        ):
            remarks.left_out.append(attack.name)
            if not made:
                remarks.notices.append(
                    f"the bonus or damage of {quoted(attack.name)} was not understood; it is left out."
                )
            continue
        remarks.left_out += attack.left_out
        remarks.notices += attack.hit.remarks.notices
        if not attack.always_ready:
            remarks.left_out += with_remarks(attack.name, ["the limit on its use"])
            remarks.notices.append(f"its {attack.name} cannot always be used, but is always counted.")
        elif made and (attack.from_afar or max(fighting.routine[attack], in_melee) > made.count):
            fighting.kept_in_hand.add(attack)
            blows = replace(made, count=in_melee, range=MELEE)
            throws = replace(attack.from_afar or made, name=name_from_afar(attack), count=made.count)
            fighting.instead += [throws] if in_routine else [blows, throws]
        elif made and fighting.routine != {attack: made.count}:
            fighting.instead.append(made)


def _with_other_types(routines: list[Routine], fighting: Fighting) -> list[Attack]:
    """A fight turns to another attack when the usual one cannot hurt, so each type that it may choose is listed."""
    others = []
    spare = {one.name: one.count for one in fighting.instead}
    counts = {one: spare[one.name] for one in fighting.attacks if one.name in spare}
    for attack, count in (counts | fighting.routine).items():
        if attack.hit.other_types and (made := attack.made(max(count, _most_uses(attack, routines, RANGED)))):
            reach = MELEE if attack in fighting.kept_in_hand else made.range
            others += [
                replace(made, name=name_by_type(attack, kind), damage=made.damage.of_type(kind), range=reach)
                for kind in attack.hit.other_types
            ]
    return others


def _most_uses(attack: AttackAction, routines: list[Routine], other_than: str) -> int:
    """How often it can be made in a turn. Of one that is both melee and ranged, one kind of use is not counted."""
    is_either = attack.melee and attack.ranged
    uses = (
        sum(
            step.count
            for step in one.steps
            if attack in step.choices and not (is_either and step.kind == other_than)
        )
        for one in routines
    )
    return max([1, *uses]) * attack.targets
