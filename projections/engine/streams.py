"""How streams are named. A character's is "system:number", or "system/role:number" for a stash or a foe."""

STASH = "/stash:"
FIGHT = "fight-"


def system_of(stream: str) -> str | None:
    """None for the campaign's own streams."""
    prefix, colon, _ = stream.partition(":")
    return prefix.partition("/")[0] if colon else None


def is_stash(stream: str) -> bool:
    return STASH in stream


def foe_stream(system: str, fight: str, name: str) -> str:
    """It holds the foe's name, so that no directory has to list every foe that was ever fought."""
    return f"{system}/foe:{fight}:{name}"


def foe_name(stream: str) -> str | None:
    role, *rest = stream.split(":", 2)
    return rest[-1] if role.endswith("/foe") else None


def fight_of_foe(stream: str) -> str | None:
    return stream.split(":")[1] if foe_name(stream) else None


def fight_stream(first_seq: int) -> str:
    return f"{FIGHT}{first_seq}"


def fight_number(stream: str) -> int | None:
    """Of the entry that first started the fight, if this is a fight's own stream."""
    return int(stream.removeprefix(FIGHT)) if stream.startswith(FIGHT) and not system_of(stream) else None


def stream_of_gm(author: str) -> str:
    # A colon would make it a character's.
    return f"fights of {author}".replace("%", "%25").replace(":", "%3A")
