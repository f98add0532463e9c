"""Parts the names of spells in a list that has lost its commas."""

from collections.abc import Collection

# The names of the spells in SRD 5.1, by Wizards of the Coast.
_NAMES = frozenset(
    " ".join(name.split())
    for name in """
    acid arrow, acid splash, aid, alarm, alter self, animal friendship, animal messenger, animal shapes, animate dead,
    animate objects, antilife shell, antimagic field, antipathy/sympathy, arcane eye, arcane hand, arcane lock,
    arcane sword, arcanist's magic aura,
    astral projection, augury, awaken, bane, banishment, barkskin, beacon of hope, bestow curse,
    black tentacles, blade barrier, bless, blight, blindness/deafness, blink, blur, branding smite, burning hands,
    call lightning, calm emotions, chain lightning, charm person, chill touch, circle of death, clairvoyance, clone,
    cloudkill, color spray, command, commune, commune with nature, comprehend languages, compulsion, cone of cold,
    confusion, conjure animals, conjure celestial, conjure elemental, conjure fey, conjure minor elementals,
    conjure woodland beings, contact other plane, contagion, contingency, continual flame, control water,
    control weather, counterspell, create food and water, create or destroy water, create undead, creation,
    cure wounds, dancing lights, darkness, darkvision, daylight, death ward, delayed blast fireball, demiplane,
    detect evil and good, detect magic, detect poison and disease, detect thoughts, dimension door, disguise self,
    disintegrate, dispel evil and good, dispel magic, divination, divine favor, divine word, dominate beast,
    dominate monster, dominate person, dream, druidcraft, earthquake, eldritch blast, enhance ability, enlarge/reduce,
    entangle, enthrall, etherealness, expeditious retreat, eyebite, fabricate, faerie fire, faithful hound, false life,
    fear, feather fall, feeblemind, find familiar, find steed, find the path, find traps, finger of death, fire bolt,
    fire shield, fire storm, fireball, flame blade, flame strike, flaming sphere, flesh to stone, floating disk, fly,
    fog cloud, forbiddance, forcecage, foresight, freedom of movement, freezing sphere, gaseous form, gate, geas,
    gentle repose, giant insect, glibness, globe of invulnerability, glyph of warding, goodberry, grease,
    greater invisibility, greater restoration, guardian of faith, guards and wards, guidance, guiding bolt,
    gust of wind, hallow, hallucinatory terrain, harm, haste, heal, healing word, heat metal, hellish rebuke,
    heroes' feast, heroism, hideous laughter, hold monster, hold person, holy aura, hunter's mark, hypnotic pattern,
    ice storm, identify, illusory script, imprisonment, incendiary cloud, inflict wounds, insect plague,
    instant summons, invisibility, irresistible dance, jump, knock, legend lore, lesser restoration, levitate, light,
    lightning bolt, locate animals or plants, locate creature, locate object, longstrider, mage armor, mage hand,
    magic circle, magic jar, magic missile, magic mouth, magic weapon, magnificent mansion, major image,
    mass cure wounds, mass heal, mass healing word, mass suggestion, maze, meld into stone, mending, message,
    meteor swarm, mind blank, minor illusion, mirage arcane, mirror image, mislead, misty step, modify memory,
    moonbeam, move earth, nondetection, pass without trace, passwall, phantasmal killer, phantom steed, planar ally,
    planar binding, plane shift, plant growth, poison spray, polymorph, power word kill, power word stun,
    prayer of healing, prestidigitation, prismatic spray, prismatic wall, private sanctum, produce flame,
    programmed illusion, project image, protection from energy, protection from evil and good, protection from poison,
    purify food and drink, raise dead, ray of enfeeblement, ray of frost, regenerate, reincarnate, remove curse,
    resilient sphere, resistance, resurrection, reverse gravity, revivify, rope trick, sacred flame, sanctuary,
    scorching ray, scrying, secret chest, see invisibility, seeming, sending, sequester, shapechange, shatter, shield,
    shield of faith, shillelagh, shocking grasp, silence, silent image, simulacrum, sleep, sleet storm, slow,
    spare the dying, speak with animals, speak with dead, speak with plants, spider climb, spike growth,
    spirit guardians, spiritual weapon, stinking cloud, stone shape, stoneskin, storm of vengeance, suggestion,
    sunbeam, sunburst, symbol, telekinesis, telepathic bond, teleport, teleportation circle, thaumaturgy, thunderwave,
    time stop, tiny hut, tongues, transport via plants, tree stride, true polymorph, true resurrection, true seeing,
    true strike, unseen servant, vampiric touch, vicious mockery, wall of fire, wall of force, wall of ice,
    wall of stone, wall of thorns, warding bond, water breathing, water walk, web, weird, wind walk, wind wall, wish,
    word of recall, zone of truth
    """.split(",")  # noqa: SIM905
)
_MOST_WORDS = max(len(name.split()) for name in _NAMES)


def is_srd_spell(name: str) -> bool:
    return name in _NAMES


def names_in(run: str, others: Collection[str]) -> list[str]:
    """The names that make up a run of words, if all are the SRD's or among `others`. Otherwise it is one name.

    A long run may hold one word that is another book's spell, unless it could be a part of one of `others`.
    """
    if run.strip() in _NAMES:
        return [run.strip()]
    words, names = run.strip(" •*").split(), []
    is_long = len(words) > _MOST_WORDS
    while words:
        starts = (" ".join(words[:count]) for count in range(_MOST_WORDS, 0, -1))
        names.append(next((start for start in starts if start in _NAMES or start in others), words[0]))
        del words[: len(names[-1].split())]
    unknown = [place for place, name in enumerate(names) if name not in _NAMES and name not in others]
    if len(unknown) == 1 and is_long and names[unknown[0]].isalpha():
        beside = names[max(0, unknown[0] - 1) : unknown[0] + 2]
        return [run] if any(name in others for name in beside) else names
    return names if names and not unknown else [run]
