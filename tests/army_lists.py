"""Army lists written for these tests, in the shapes that players bring."""


def exported(army, *formations, points=None):
    """As Army Forge prints it. A formation is its heading, or that and its units line."""
    blocks = [each.replace("] ", "] \n", 1) for each in formations]
    total = points or sum(float(each.split("[")[1].split("]")[0]) for each in formations)
    return f"Incompertus, {total:g} POINTS \n{army} (NetEA) \n{'=' * 50} \n\n" + "\n\n".join(blocks)


MARINES = exported(
    "Codex Astartes",
    "TACTICAL [475] 6 Tacticals, plus transport, Rhinos, Supreme Commander, Hunter",
    "TACTICAL [300] 6 Tacticals, plus transport, Rhinos, Razorback",
    "DEVASTATOR [250] 4 Devastators, plus transport, Rhinos",
    "TERMINATOR [400] 4 Terminators, Chaplain",
    "ASSAULT [175] 4 Assault",
    "SCOUT [150] 4 Scouts, plus transport, Rhinos",
    "SCOUT [150] 4 Scouts, plus transport, Rhinos",
    "LAND SPEEDER [200] 5 Land Speeder",
    "PREDATOR [250] 2  2 x Predator Destructors",
    "THUNDERHAWK [200]",
    "WARHOUND [275]",
    "THUNDERBOLT FIGHTERS [175] 2 Thunderbolts",
)

ORKS = """\
Waaagh Grubnik, 3000 pts

3x Warband (10) = 600
Big Warband + Warlord + 2 Battlewagons = 420
Blitz Brigade (200)
- 3 Gunwagons
- Flakwagon
- Oddboy
2x Kult of Speed (8) = 400
Stormboyz x6 = 150
Stompa Mob = 225
Fighta Sqn (3) = 150
Landa = 200
Gargant = 655
"""

GUARD = exported(
    "Steel Legion",
    "REGIMENTAL HQ [500] Supreme Commander, 12 Infantry, 7 Chimera",
    "TANK COMPANY [700] 9 Leman Russ, Vanquisher, Hydra, Commissar",
    "SUPER-HEAVY TANK PLATOON [200] Baneblade",
)
