"""The types of the parameters and results of the public API.

A declaration may also use `bool`, `float`, `str`, `list`, `tuple`, `| None`, the model's string
enums and tunings, and any declared class.
"""

from typing import Annotated, Any

from .decorators import ApiType


def make_instance_type(roblox_class: str) -> ApiType:
    """Return the type of an option that must be an instance of `roblox_class`."""
    return ApiType("any", check="instance", extra=f'"{roblox_class}"', doc_type=roblox_class)


def _make_tuning_type(record: str, find: str) -> ApiType:
    luau = f"string | {record} | {record}Overrides"
    return ApiType(luau, find=find, doc_type=f"string | {record}", typescript=luau)


Amount = Annotated[float, ApiType("number", check="amount")]
Duration = Annotated[float, ApiType("number", check="duration")]
Seed = Annotated[float, ApiType("number", check="seed")]
PoolSize = Annotated[float, ApiType("number", check="poolSize")]
Vector = Annotated[Any, ApiType("Vector3", check="vector")]
Character = Annotated[Any, ApiType("Model", check="character")]
AnyPart = Annotated[Any, make_instance_type("BasePart")]
AnyInstance = Annotated[Any, make_instance_type("Instance")]
HoldPoint = Annotated[Any, ApiType("any", check="holdPoint", doc_type="Attachment | BasePart")]
CrawlSpeed = Annotated[float, ApiType("number", check="crawlSpeed", extra="given.By")]
OwnPart = Annotated[Any, ApiType("any", check="ownPart", extra="character", doc_type="BasePart")]
JointNames = Annotated[Any, ApiType("{ string }", find="joints", typescript="readonly JointName[]")]
Settings = Annotated[Any, ApiType("Settings", check="settings", extra="character")]

PresetArgument = Annotated[Any, _make_tuning_type("Preset", "preset")]
ImpactArgument = Annotated[Any, _make_tuning_type("Impact", "impact")]
# `{}` stands for the whole record: naming both table types stops Luau's new solver inferring either
ProfileArgument = Annotated[
    Any,
    ApiType(
        "string | PoiseProfileOverrides | {}",
        find="profile",
        doc_type="string | PoiseProfile",
        typescript="string | PoiseProfile | PoiseProfileOverrides",
    ),
]
TiersArgument = Annotated[
    Any,
    ApiType(
        "{ TierOverrides } | {}",
        find="tiers",
        doc_type="{ Tier }",
        typescript="readonly TierOverrides[]",
    ),
]
TierArgument = Annotated[Any, ApiType("string | number", find="tier", extra="core.Tiers")]
PoiseStateArgument = Annotated[Any, ApiType("PoiseState", check="state")]

# These have no validator, so they are for results and for self-validating functions.
BasePart = Annotated[Any, ApiType("BasePart")]
Instance = Annotated[Any, ApiType("Instance")]
Player = Annotated[Any, ApiType("Player")]
State = Annotated[int, ApiType("number", typescript="State")]
States = Annotated[
    Any, ApiType("{ Idle: 0, Staggering: 1, Ragdoll: 2, Recovering: 3 }", typescript="States")
]
StateNames = Annotated[Any, ApiType("{ [number]: string }", typescript="StateNames")]
Presets = Annotated[Any, ApiType("{ [string]: Preset }", typescript="Presets")]
PoiseProfiles = Annotated[Any, ApiType("{ [string]: PoiseProfile }", typescript="PoiseProfiles")]
Impacts = Annotated[Any, ApiType("{ [string]: Impact }", typescript="Impacts")]
PresetOverrides = Annotated[Any, ApiType("PresetOverrides")]
PoiseProfileOverrides = Annotated[Any, ApiType("PoiseProfileOverrides")]
ImpactOverrides = Annotated[Any, ApiType("ImpactOverrides")]
WritableNumber = Annotated[float, ApiType("number", writable=True)]
