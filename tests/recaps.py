"""A recap as its reader sees it."""

import re


def sections(gm, options=""):
    """The lines under each heading, without their bullets and stars. A fight's own lines start with a space."""
    found, title = {}, "What happened"
    for line in gm.json(f"recap {options}")["markdown"].splitlines():
        if line.startswith("### "):
            title = line.removeprefix("### ")
        elif line.lstrip().startswith("- "):
            found.setdefault(title, []).append(re.sub("^( ?) ?- ", r"\1", line))
    return {title: [line.replace("*", "") for line in lines] for title, lines in found.items()}


def story(gm, options=""):
    return sections(gm, options).get("What happened", [])
