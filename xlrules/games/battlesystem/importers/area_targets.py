"""Whom an area catches: its shape, and a check of each word before its damage against that shape."""

import re

from xlrules.games.battlesystem.importers.passage import SOME_CREATURES, Passage
from xlrules.games.battlesystem.importers.vocabulary import is_certain, is_description, words_in
from xlrules.games.battlesystem.importers.wording import Remarks, saves_in
from xlrules.games.battlesystem.rules.notation import Shape
from xlrules.games.battlesystem.rules.notation.areas import TARGETS
from xlrules.rosters.files.prose import CARDINALS

_FEET = r"-? ?(?:foot|feet|ft\b\.?|')"
_SIZE = rf"\b([1-9]\d{{0,3}}){_FEET}"
_LINE = re.compile(
    rf"{_SIZE}[- ]long,? \d+{_FEET}[- ]wide"
    rf"|{_SIZE}[- ](?:long,? )?(?:(?:by )?\d+{_FEET}[- ](?:wide )?)?line|\bline\b[^.]{{0,50}}?{_SIZE}[- ]long"
    rf"|\bwide and {_SIZE}[- ]long|{_SIZE} long and \d+{_FEET} wide"
)
_WIDTH = re.compile(rf"{_SIZE}[- ]wide|\bby {_SIZE}")
_SHAPES = {
    "cone": re.compile(rf"{_SIZE}[- ](?:long )?cone"),
    "cube": re.compile(rf"{_SIZE}[- ](?:cube|square)"),
    "cylinder": re.compile(rf"{_SIZE}[- ]radius[^.]{{0,25}} cylinder"),
    "emanation": re.compile(rf"{_SIZE}[- ]emanation"),
    "sphere": re.compile(rf"{_SIZE}[- ](?:radius|sphere)"),
}
_AROUND = re.compile(
    rf"\b(?:each|all|every|any|creatures)\b(?:(?!up to)[^.:]){{0,60}}?\bwithin (?:an? |the )?{_SIZE}"
    rf"|(?<!see )(?<!point )\bwithin {_SIZE}[^.]{{0,60}}\. each creature [a-z ]{{0,30}}in (?:the|that) area"
)
_SEVERAL = re.compile(
    rf"\b({'|'.join(list(CARDINALS)[1:])}|[2-9]) (?:(?!feet|ft)[a-z]+ ){{0,2}}(?:creatures|targets|bolts|sets|enemies)"
)
_ONE = re.compile(r"\b(?:one|an?|1|the|at|from) (?:[a-z]+ ){0,4}(?:creature|target|humanoid|enemy|foe)\b")
_AIMED = re.compile(r"\b(?:within|touch\w*|adjacent|can see|one creature)\b")
_OWN_SPACE = re.compile(r"\bin (?:its|[a-z' ]{1,40}s)(?: destination)? space")
# A remark on how some creatures save.
_EDGE = re.compile(r"\(([a-z ,]+ (?:(?:dis)?advantage|succeeds? automatically|automatically succeeds?))\)")
# A phrase such as ", calling down a bolt" says more of the action, and nothing of its targets.
_GOES_ON = re.compile(r", (?=(?!taking|forcing|targeting|including|excluding|excepting)[a-z]+ing\b)")
_THOSE_IN_IT = re.compile(r"\beach creature in (?:the|that) (?:area|cone|line|sphere|cube|cylinder)")

# The patterns from here on are matched against words with no punctuation, in which the monster is "it".
_IT = r"(?:it|itself|he|him|himself|she|her|herself|they|them|the (?!ground|water|target)[a-z]+)"
_FAR = r"(\d+)(?: (?:foot|feet|ft))?"
_WITHIN = rf"within {_FAR}(?: of {_IT})?"
_INSIDE = r"(?:caught )?(?:within|inside|in)(?: the path of)?"
_SEEN = rf"(?:that |which )?{_IT} (?:can see|can sense|chooses)|of (?:its|his|her|their|the [a-z]+'s) cho(?:ice|osing)"
# These say where the monster goes or puts the area, and that it spares itself and its friends, as every area does.
_PLACING = re.compile(
    r"\b(?:(?:(?:centered|centred|originating) )?(?:(?:on|at|from|of) )?(?:an?|one|that|the|this|the target) "
    r"(?:point|spot)"
    rf"(?: on the ground)?(?: (?:{_SEEN}|{_WITHIN}))*|(?:area )?of ground(?: (?:{_SEEN}|{_WITHIN}))+"
    rf"|(?:centered|centred|originating|emanating) (?:on|from) {_IT}"
    rf"|{_SEEN}|{_FAR} (?:high|tall)|(?:other than|except|around|in front of) {_IT}(?= must| makes?| in| within|$)"
    rf"|{_INSIDE} (?:the |that |this )?(?:(?:affected )?area(?: of effect)?|cone|line(?! of sight)|sphere|cube"
    r"|cylinder|radius|its path|it(?= must| makes?| takes?))|(?:nearby|surrounding) creatures|as an action"
    r"|can use (?:an|its|his|her) action(?: on (?:its|his|her) turn)? to"
    rf"|(?:other|hostile|enemy)(?= creature)|(?:that is )?audible (?:(?:out|up) to |within )?{_FAR}(?: away)?"
    rf"|(?:moves|flies|leaps|jumps|swims|throws [a-z ]+?) up to (?:{_FAR}|(?:half )?its (?:[a-z]+ )?speed)"
    r"|without provoking opportunity attacks|forcing (?:it|them) to|to(?= make)|or object|in a straight line"
    r"|and each object that isn't being worn or carried)\b"
)
_DISTANCE = re.compile(
    rf"\b(?:(?:with)?in )?(?:an? )?(?:(?:that is|that's|and|by) )?{_FAR}(?: long| wide| radius)?(?: of {_IT})?\b"
)
_IN_A_THING = re.compile(rf"\b{_INSIDE} (?:the|that|this) ([a-z]+)(?= must| makes?| takes?|$)")
_FORM = re.compile(r"\b(?:(?:in )?an? )?(cone|line|sphere|cube|square|cylinder|emanation)\b")
_NUMBER = rf"(?:{'|'.join(CARDINALS)}|\d|an?|a single|another)"
_CHOSEN = re.compile(
    rf"\b(?:(?:up to |one or )?{_NUMBER}(?: different)? (?:creature|target)s?|{_WITHIN}"
    rf"|{_NUMBER} (?:bolts|sets) of [a-z ]+? each of which can strike a (?:creature|target)"
    r"|(?:that|the targeted|each) (?:creature|target)(?= must| makes| takes| in its|$)"
    r"|in (?:its|the [a-z]+'s)(?: destination)? space)\b"
)
_EVERYONE = re.compile(
    r"(?:\b(?:each|all|every|any|those|that) |^|(?<=and )|(?<=targeting ))(?:creatures?|targets?|enemy|enemies)\b"
    r"|\b(?:each|all|those)(?= must| makes?| takes?|$)"
)
# Limits on whom it can hurt that most creatures meet. They are quoted, and it counts against any creature.
_SOME = re.compile(
    r"\b(?:(?:and )?non [a-z]+(?= creature| and non)|living(?= creature)|(?:tiny|small|medium|large|huge) or smaller"
    r"|(?:(?:and|that|who|and that) )?(?:isn't|aren't|(?:is|are) not|other than) (?:an? )?(?!within|in\b)[a-z]+"
    r"(?: (?:or|and) (?:an? )?[a-z]+)?|(?:(?:and|that|who|and that|if (?:it|the target)) )?(?:can|able to) (?:hear|see)"
    r"(?: or (?:hear|see))?"
    rf"(?: {_IT}| (?:its|his|her) [a-z]+)?|(?:and )?(?:(?:not behind|that (?:doesn't|does not) have) total cover"
    r"|in (?:its |direct )?line of sight)|(?:that is |and )?(?:standing )?"
    r"(?:on|touching|in contact with) the ground|(?:with|that has) (?:blood|a brain))\b"
)
# Description may stand before the targets, and after them if a new clause starts.
_TARGETS_BEGIN = re.compile(r"\*|(?:\S+ )?\b(?:creatures?|target)\b")
_TARGETS_END = re.compile(r"(?<=\*) (?:and (?!is|has|are|in|aware)|as|(?<=\* \* )with)\b|$")


def shape_in(text: str) -> Shape | None:
    if line := _LINE.search(text):
        width = _WIDTH.search(text)
        return Shape("line", _size(line), _size(width)) if width else Shape("line", _size(line))
    shapes = [Shape(form, _size(found)) for form, words in _SHAPES.items() if (found := words.search(text))]
    several = _SEVERAL.search(text)
    if several and not re.search(r"\b(?:cone|cube|radius|emanation|point)\b", text):
        return Shape(TARGETS, CARDINALS.get(several[1]) or int(several[1]))
    if shapes:
        has_choice = re.search(r"\bor (?:in )?an? \d", text)
        return max(shapes, key=lambda shape: shape.square_feet) if has_choice else shapes[0]
    if around := _AROUND.search(text):
        return Shape("sphere", _size(around))
    is_single = (
        _ONE.search(text)
        and _AIMED.search(text)
        and not re.search(
            r"\b(?:(?:each|all|every|any)(?: \w+)? (?:creature|target)|creatures|line|cone)", text
        )
    )
    # Those in the creature's own space are at least one.
    return Shape(TARGETS, 1) if is_single or _OWN_SPACE.search(text) else None


def _size(found: re.Match[str]) -> int:
    return int(next(filter(None, found.groups())))


def account_for_targets(
    passage: Passage, shape: Shape, damage: int, name: str, remarks: Remarks
) -> list[str]:
    """Uses each sentence before the damage that says no more than the shape does, and doubts the others."""
    left_out = []
    if shape == Shape(TARGETS, 1) and _OWN_SPACE.search(passage.text, 0, damage):
        left_out.append("more targets")
    for start, end in passage.sentences(damage):
        limits = _EDGE.findall(passage.rest, start, end)
        said = words_in(_GOES_ON.sub(" as ", _EDGE.sub("", passage.rest[start:end])), passage.owner)
        words = _without_shape(said, shape, f"{name.lower()} {passage.text[:start]}", limits)
        targets = _TARGETS_BEGIN.search(words)
        first = targets.start() if targets else 0 if end == damage else len(words)
        last = len(words) if end == damage else next(_TARGETS_END.finditer(words, first)).start()
        about_targets = words[first:last].replace("*", "")
        is_about_targets = is_certain(about_targets) and is_description(words[:first] + words[last:])
        # Where a later sentence says who is caught in the area, this one only has to give its shape.
        if _THOSE_IN_IT.search(passage.text, end, damage) and shape.form != TARGETS:
            is_about_targets = is_description(words.replace("*", ""))
        if not (is_about_targets or is_certain(words.replace("*", ""))):
            # A sentence that gives none of the figures is only quoted.
            if (
                end == damage
                or "*" in words
                or shape_in(passage.text[start:end])
                or saves_in(passage.text[start:end])
            ):
                passage.doubt(start)
            continue
        passage.name_effects(start, end)
        for limit in limits:
            remarks.unused(name, limit)
            left_out.append(SOME_CREATURES)
    return left_out


def _without_shape(words: str, shape: Shape, earlier: str, limits: list[str]) -> str:
    """Drops the words that agree with the shape, and leaves a star where they named the targets.

    Any limits on the targets are added to `limits`.
    """
    words = _PLACING.sub("", words)
    if shape.form != TARGETS:
        # "In the cloud" only means the area if the cloud has been spoken of.
        words = _IN_A_THING.sub(lambda one: "" if one[1] in earlier else one[0], words)
        words = _DISTANCE.sub(lambda one: "" if int(one[1]) in (shape.size, shape.width) else one[0], words)
        words = _FORM.sub(lambda one: "" if one[1].replace("square", "cube") == shape.form else one[0], words)
    limits += re.findall(r"\bhumanoids?\b", words)
    words = re.sub(r"\bhumanoid(?: creature)?", "creature", words)
    if re.search(r"\b(?:creature|target)", words):
        limits += _SOME.findall(words)
        words = _SOME.sub("", words)
    words = " ".join(words.split())
    if shape.form == TARGETS:
        words = _CHOSEN.sub("*", words)
    return words if shape == Shape(TARGETS, 1) else _EVERYONE.sub("*", words)
