"""Whom an area catches: its shape, and a check of each word before its damage against that shape."""

import re
from functools import lru_cache

from xlrules.games.battlesystem.importers.passage import OTHER_EFFECT, SOME_CREATURES, Passage
from xlrules.games.battlesystem.importers.vocabulary import is_certain, is_description, words_in
from xlrules.games.battlesystem.importers.wording import TYPE, Remarks, saves_in
from xlrules.games.battlesystem.rules.notation import Shape
from xlrules.games.battlesystem.rules.notation.areas import TARGETS
from xlrules.rosters.files.prose import CARDINALS

_FEET = r"-? ?(?:foot|feet|ft\b\.?|')"
_SIZE = rf"\b([1-9]\d{{0,3}}){_FEET}"
_LINE = re.compile(
    rf"{_SIZE}[- ]long,? \d+{_FEET}[- ]wide"
    rf"|{_SIZE}[- ](?:long,? )?(?:(?:by )?\d+{_FEET}[- ](?:wide )?)?line|\bline\b[^.]{{0,50}}?{_SIZE}[- ]long"
    rf"|\bup to {_SIZE} long, [^.]{{0,40}} wide|\bwide and {_SIZE}[- ]long|{_SIZE} long and \d+{_FEET} wide"
)
_WIDTH = re.compile(rf"{_SIZE}[- ]wide|\bby {_SIZE}")
_SHAPES = {
    "cone": re.compile(rf"{_SIZE}[- ](?:long )?cone"),
    "cube": re.compile(rf"{_SIZE}[- ](?:cube|square)"),
    "cylinder": re.compile(rf"{_SIZE}[- ]radius[^.]{{0,25}} (?:cylinder|column)"),
    "emanation": re.compile(rf"{_SIZE}[- ]emanation"),
    "sphere": re.compile(rf"{_SIZE}[- ](?:radius|sphere)"),
}
_OR_A_SHAPE = re.compile(r"\bor (?:in )?an? (?:\d|line\b)")
_AROUND = re.compile(
    rf"\b(?:each|all|every|any|creatures)\b(?:(?!up to)[^.:]){{0,60}}?\bwithin (?:an? |the )?{_SIZE}"
    rf"|(?<!see )(?<!point )\bwithin {_SIZE}[^.]{{0,60}}\. each creature [a-z ]{{0,30}}in (?:the|that) area"
)
_SEVERAL = re.compile(
    rf"\b({'|'.join(list(CARDINALS)[1:])}|[2-9]) (?:(?!feet|ft)[a-z]+ ){{0,2}}(?:creatures|targets|bolts|sets|enemies)"
)
_ONE = re.compile(r"\b(?:one|an?|1|the|at|from) (?:[a-z]+ ){0,4}(?:creature|target|humanoid|enemy|foe)\b")
_CUBE_THAT_STRIKES = re.compile(r"\bcube of [^.]* strikes? one (?:target|creature)\b")
_AIMED = re.compile(r"\b(?:within|touch\w*|adjacent|can see|one creature)\b")
_OWN_SPACE = re.compile(r"\bin (?:its|[a-z' ]{1,40}s)(?: destination)? space")
# A remark on how some creatures save.
_EDGE = re.compile(
    r"\([a-z ,]+ (?:(?:dis)?advantage|succeeds? automatically|automatically succeeds?)\)"
    r"|\(with disadvantage if [^()]*\)|(?<=, )with disadvantage if [^,]*"
    r"|(?<=, )and (?:it )?has disadvantage if [^,]*"
    r"|\bgain(?:s|ing) no benefit from cover(?: \([a-z ]+\))?(?= and)"
)
# Such a sentence may speak of creatures, but it does not say which are the targets.
_ASIDE = re.compile(r"\bha(?:s|ve) (?:dis)?advantage on\b|\bto ignore the\b")
# A phrase such as ", calling down a bolt" says more of the action, and nothing of its targets.
_GOES_ON = re.compile(rf", (?=(?!{TYPE}|taking|forcing|targeting|including|excluding|excepting)[a-z]+ing\b)")
_SEVERAL_AREAS = re.compile(r"\b(?:cones|lines|spheres|cubes|cylinders|(?<!hit )points)\b")
_UNTOLD_AREAS = re.compile(rf"\b(?:several|multiple|many) (?:\S+ ){{0,2}}{_SEVERAL_AREAS.pattern}")
_MORE_OR_LESS = re.compile(
    rf"{_SEVERAL_AREAS.pattern}|\b(?:each|every|per|twice|times|again|second|another|more|both"
    r"|long as|unless|only|provided|after|must|can't|once|expends|costs?)\b"
)
_NARROWS = re.compile(
    r"\b(?:that(?! (?:it|he|she) can see| water)|who|whose|which|with|if|or (?!his|her|its))\b"
)
_THOSE_IN_IT = re.compile(r"\beach creature in (?:the|that) (?:area|cone|line|sphere|cube|cylinder)")

# The patterns from here on are matched against words with no punctuation, in which the monster is "it".
_IT = r"(?:it|itself|he|him|himself|she|her|herself|they|them|the (?!ground|water|target)[a-z]+)"
_FAR = r"(\d+)(?: (?:foot|feet|ft))?"
_WITHIN = rf"within {_FAR}(?: of {_IT})?"
_INSIDE = r"(?:caught )?(?:within|inside|in)(?: the path of)?"
_SEEN = (
    rf"(?:that |which )?{_IT} (?:can see|can sense|can detect|chooses(?! {TYPE}))"
    r"|of (?:its?|his|her|their|the [a-z]+'s) cho(?:ice|osing)"
)
# These say where the monster goes or puts the area, and that it spares itself and its friends, as every area does.
_PLACING = re.compile(
    r"\b(?:(?:(?:centered|centred|originating) )?(?:(?:on|at|from|of|around) )?"
    r"(?:(?:an?|one|that|the|this|the target) (?:point|spot)|(?<=on )point|(?<=radius of )a space)"
    rf"(?: on the ground| on an? (?:[a-z]+ ){{1,3}}surface)?(?: (?:{_SEEN}|{_WITHIN}|on the ground))*"
    rf"|(?:area )?of ground(?: (?:{_SEEN}|{_WITHIN}))+|in an area up to {_FAR} away from {_IT}"
    rf"|(?:centered|centred|originating|emanating) (?:on|upon|from) {_IT}|{_SEEN}|{_FAR} (?:high|tall)"
    rf"|(?:other than|except|around|in front of|(?:but )?not including) {_IT}(?= must| makes?| in| within|$)"
    rf"|{_INSIDE} (?:the |that |this )?(?:(?:affected |(?<=the )[a-z']+s )?area(?: of effect)?|cone"
    r"|line(?! of sight)|sphere|cube|cylinder|radius|its path|it(?= must| makes?| takes?))"
    r"|(?:nearby|surrounding) creatures|as an action"
    r"|can (?:then )?use this(?: action)? to"
    r"|can use (?:an|its|his|her) action(?: on (?:its|his|her) turn)? to|^unless it is blinded"
    r"|(?<=it )can target(?= one| an? | up)|(?<=^the )creature targets(?= one| an? )"
    rf"|chooses(?: {TYPE})+ or {TYPE} damage and|when it lands|spreading around corners"
    r"|(?:other|hostile|enemy|chosen|such)(?= creature)"
    rf"|(?:(?:that is )?audible|that can be heard) (?:(?:out|up) to |within )?(?:a range of )?{_FAR}(?: away)?"
    rf"|(?:moves|flies|leaps|jumps|swims|travels|throws [a-z ]+?) up to (?:{_FAR}|(?:half )?its (?:[a-z]+ )?speed)"
    r"|without provoking opportunity attacks|forcing (?:it|them) to|to(?= make)|or objects?|in a straight line"
    r"|(?:provided that|if) it isn't in sunlight"
    r"|while chanting|while(?= targeting)|while touching (?:natural |the )?ground"
    r"|when (?:it|the [a-z]+) (?:re)?appears(?: or that (?:starts|ends) its turn there)?"
    r"|directly beneath it|(?<=creature )(?:that )?it touches"
    r"|in (?:its|it|the) space (?:and|or)(?= within)"
    r"|and each object that isn't being worn or carried)\b"
)
_CENTRE = rf"(?:where )?the [a-z']+ (?:location|detonation|landed)|where it lands|{_IT}(?: of it)?"
_DISTANCE = re.compile(
    rf"\b(?:that (?:is|are) (?=within))?(?:(?:with)?in |inside )?(?:an? |the )?"
    rf"(?:(?:that is|that's|that are|and|by) )?(?:up to )?{_FAR}"
    rf"(?: long| wide| radius)?(?: of (?:{_CENTRE}))?\b"
)
_IN_A_THING = re.compile(rf"\b{_INSIDE} (?:the|that|this) ([a-z]+)(?= must| makes?| takes?|$)")
_FORM = re.compile(r"\b(?:(?:in )?an? )?(cone|line|sphere|cube|square|cylinder|column|emanation)\b")
_SAME_FORM = {"square": "cube", "column": "cylinder"}
_NUMBER = rf"(?:{'|'.join(CARDINALS)}|\d|an?|a single|another)"
_CHOSEN = re.compile(
    rf"\b(?:(?:up to |one or )?{_NUMBER}(?: different)? (?:creature|target)s?"
    rf"|(?:that (?:is|are) )?{_WITHIN}(?: of it)?"
    rf"|{_NUMBER} (?:bolts|sets) of [a-z ]+? each of which can strike a (?:creature|target)"
    r"|(?:at|from) creature|(?:that|the targeted|each) (?:creature|target)(?= must| makes| takes| in its|$)"
    rf"|range {_FAR}|within range of its [a-z]+|in(?:side)? (?:its|the [a-z]+'s)(?: destination)? space)\b"
)
_EVERYONE = re.compile(
    r"(?:\b(?:each|all|every|any|those|that) |^|(?<=and )|(?<=targeting ))(?:creatures?|targets?|enemy|enemies)\b"
    r"|\b(?:each|all|those)(?= must| makes?| takes?|$)"
)
_WHO = r"(?:(?:and|that|who|and that|if (?:it|the (?:target|creature))) )?"
# Limits on whom it can hurt that most creatures meet. They are quoted, and it counts against any creature.
_SOME = re.compile(
    r"\b(?:(?:and )?non [a-z]+(?: undead)?(?= creature| and non)|(?:tiny|small|medium|large|huge) or smaller"
    rf"|{_WHO}(?:isn't|aren't|(?:is|are) (?:not|neither)|other than|except) (?:an? |other )?"
    r"(?!within|in\b|immune)[a-z]+(?: (?:n?or|and) (?:an? )?[a-z]+)?"
    r"(?: (?!must|make|take)[a-z]+(?= {2,}(?:must|makes|takes)))?"
    rf"|{_WHO}(?:can|able to) (?:hear|see)(?: or (?:hear|see))?"
    rf"(?: (?:its|his|her) (?!must|make|take|within)[a-z]+| {_IT})?"
    r"(?: (?:though )?it (?:need not|doesn't need to) understand (?:it|him|her|them))?"
    r"|(?:and )?(?:(?:not behind|that (?:doesn't|does not) have) total cover"
    r"|in (?:its |direct )?line of sight(?: of it)?)|(?:that is |and )?(?:standing )?"
    r"(?:on|touching|in contact with) the ground|(?:with|that has) (?:blood|a brain))\b"
)
_KIND_OF_CREATURE = re.compile(
    r"\b(an?|one|each|any|all) (evil|good|adult|living|sentient|breathing)(?= creature)"
)
# Description may stand before the targets, and after them if a new clause starts.
_TARGETS_BEGIN = re.compile(r"\*|(?:\S+ )?\b(?:creatures?|target)\b")
_TARGETS_END = re.compile(
    r"(?<=\*) (?:and (?!is|has|are|in|aware)|as|into|to|by [a-z]+ing|(?<=\* \* )(?:with|through))\b|$"
)
_NEGATION = re.compile(r"\b(?:that|who) (?:is |are |does )?(?:not|isn't|doesn't)\b(?: immune to \w+ damage)?")
# After the targets, these start more about the action, as in "with its horn".
_SAYS_HOW = re.compile(r"(?:with (?!blood|a brain)|by |of |around |[a-z]+ing (?:its|the) (?!ground))")
# What the targets must do starts here. Description may follow it, as in "must save as the ground shakes".
_SAVING = re.compile(r"\b(?:must|makes?|takes?|succeeds?)\b|$")
_WHILE_SAVING = re.compile(r"(?<=saving throw) (?:as|after which) (.*)")
# Beside the targets, these words may change how many are caught, or need the monster to be somewhere first.
_MOVES_THE_AREA = re.compile(
    r"\b(?:cone|line|sphere|cube|cylinder|radius|spaces?|within|feet|adjacent|location|points?|self|itself|mouth"
    r"|underneath|beneath|below|water|hit|both|either|more|random\w*)\b"
)


@lru_cache(maxsize=4096)
def shape_in(text: str) -> Shape | None:
    """Of a choice of shapes, this gives the largest."""
    if _CUBE_THAT_STRIKES.search(text):
        return Shape(TARGETS, 1)
    shapes = _shapes_in(text)
    if shapes and _OR_A_SHAPE.search(text):
        return max(shapes, key=lambda shape: shape.square_feet)
    if shapes and shapes[0].form == "line":
        return shapes[0]
    several = _SEVERAL.search(text)
    if several and not re.search(r"\b(?:cone|cube|radius|emanation|point)\b", text):
        return Shape(TARGETS, CARDINALS.get(several[1]) or int(several[1]))
    if shapes:
        return shapes[0]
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


def _shapes_in(text: str) -> list[Shape]:
    shapes = [Shape(form, _size(found)) for form, words in _SHAPES.items() if (found := words.search(text))]
    if line := _LINE.search(text):
        width = _WIDTH.search(text)
        shapes.insert(0, Shape("line", _size(line), _size(width)) if width else Shape("line", _size(line)))
    return shapes


def _size(found: re.Match[str]) -> int:
    return int(next(filter(None, found.groups())))


def account_for_targets(
    passage: Passage, shape: Shape, damage: int, name: str, remarks: Remarks
) -> list[str]:
    """Uses each sentence before the damage that says no more than the shape does, and doubts the others."""
    left_out = []
    in_a_space = _OWN_SPACE.search(passage.text, 0, damage)
    if shape == Shape(TARGETS, 1) and in_a_space and not _ONE.search(passage.text, 0, in_a_space.start()):
        left_out.append("more targets")
    for start, end in passage.sentences(damage):
        sentence = passage.text[start:end]
        if end < damage and _ASIDE.search(sentence) and not (saves_in(sentence) or _shapes_in(sentence)):
            continue
        if _UNTOLD_AREAS.search(sentence):
            passage.doubt(start)
            continue
        edges = [
            edge.strip("()") if edge[0] == "(" else edge for edge in _EDGE.findall(passage.rest, start, end)
        ]
        said = words_in(_GOES_ON.sub(" as ", _EDGE.sub("", passage.rest[start:end])), passage.owner)
        offered = _shapes_in(sentence) if _OR_A_SHAPE.search(sentence) else []
        shapes = offered if shape in offered else [shape]
        limits: list[str] = []
        words = _without_shapes(said, shapes, f"{name.lower()} {passage.text[:start]}", limits)
        if (aside := _WHILE_SAVING.search(words)) and end < damage and is_description(aside[1]):
            words = words[: aside.start()]
        # Where a later sentence says who is caught in the area, this one only has to give its shape.
        gives_only_shape = _THOSE_IN_IT.search(passage.text, end, damage) and shape.form != TARGETS
        if not (
            is_certain(words.replace("*", ""))
            or (
                is_description(words)
                if gives_only_shape
                else _only_names_targets(words, end == damage, limits)
            )
        ):
            # A sentence that gives none of the figures is only quoted.
            gives_only_count = end < damage and shape.form == TARGETS and not _NARROWS.search(sentence)
            if (gives_only_shape or gives_only_count) and _has_one_plain_shape(sentence, shape):
                continue
            gives_a_figure = shape_in(sentence) or saves_in(sentence) or _SEVERAL_AREAS.search(sentence)
            if end == damage or "*" in words or gives_a_figure:
                passage.doubt(start)
            continue
        passage.name_effects(start, end)
        for edge in edges:
            remarks.unused(name, edge)
        for limit in limits:
            (remarks.unused if _SAYS_HOW.match(limit) else remarks.unused_limit)(
                name, _as_printed(limit, sentence)
            )
        left_out += [OTHER_EFFECT if _SAYS_HOW.match(limit) else SOME_CREATURES for limit in limits]
        left_out += ["save varies"] if edges else []
        left_out += ["choice of shape"] if shapes[1:] else []
    return left_out


def _as_printed(words: str, sentence: str) -> str:
    """Gives words their punctuation again, and the monster its name in place of "it"."""
    pattern = r"\W+".join(
        r"[\w'-]+(?: [\w'-]+){0,3}?" if word in ("it", "its") else word
        for word in words.removeprefix("and ").split()
    )
    found = re.search(rf"\b{pattern}\b(?<!\bthe)", sentence)
    return found[0] if found else words


def _has_one_plain_shape(sentence: str, shape: Shape) -> bool:
    """Whether the sentence's other words cannot add to the area, or limit when it is used."""
    is_only_shape = shape_in(sentence) == shape and not _OR_A_SHAPE.search(sentence)
    return is_only_shape and not (saves_in(sentence) or _MORE_OR_LESS.search(sentence))


def _only_names_targets(words: str, leads_to_damage: bool, limits: list[str]) -> bool:
    """Whether a sentence has no more than description, its targets and their save.

    Plain words that narrow the targets, such as "evil" or "that sees the light", are added to `limits`.
    """
    targets = _TARGETS_BEGIN.search(words)
    first = targets.start() if targets else 0 if leads_to_damage else len(words)
    last = len(words) if leads_to_damage else next(_TARGETS_END.finditer(words, first)).start()
    if not is_description(words[:first] + words[last:]):
        return False
    if is_certain(words[first:last].replace("*", "")):
        return True
    saving = next(_SAVING.finditer(words, first, last)).start()
    whom = " ".join(words[first:saving].replace("*", "").split())
    is_limit = "*" in words and is_description(_NEGATION.sub("", whom)) and not _MOVES_THE_AREA.search(whom)
    if is_limit and is_certain(words[saving:last].replace("*", "")):
        limits.append(whom)
        return True
    return False


def _without_shapes(words: str, shapes: list[Shape], earlier: str, limits: list[str]) -> str:
    """Drops the words that agree with the shapes, and leaves a star where they named the targets.

    Any limits on the targets are added to `limits`.
    """
    shape = shapes[0]
    sizes = {size for one in shapes for size in (one.size, one.width)}
    forms = {one.form for one in shapes}
    words = _PLACING.sub("", words)
    words = re.sub(r"\beach (non [a-z]+) +(?=must|makes|takes)", r"each \1 creature ", words)
    if shape.form != TARGETS:
        words = words.replace("one or more creatures", "each creature")
        # "In the cloud" only means the area if the cloud has been spoken of.
        words = _IN_A_THING.sub(lambda one: "" if one[1] in earlier else one[0], words)
        words = _DISTANCE.sub(lambda one: "" if int(one[1]) in sizes else one[0], words)
        words = _FORM.sub(lambda one: "" if _SAME_FORM.get(one[1], one[1]) in forms else one[0], words)
    limits += re.findall(r"\bhumanoids?\b", words)
    words = re.sub(r"\bhumanoid(?: creature)?", "creature", words)
    if re.search(r"\b(?:creature|target)", words):
        limits += _SOME.findall(words)
        words = _SOME.sub("", words)
        # In "any evil creatures", the word before "creatures" narrows the targets.
        limits += [found[2] for found in _KIND_OF_CREATURE.finditer(words)]
        words = _KIND_OF_CREATURE.sub(r"\1", words)
    words = " ".join(words.split())
    if shape.form == TARGETS:
        words = _CHOSEN.sub("*", words)
    return words if shape == Shape(TARGETS, 1) else _EVERYONE.sub("*", words)
