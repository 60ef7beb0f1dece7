"""Writing the site into a folder, where no secret may be left and nobody else's file is touched."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from cli.site.marks import COMMENTS, Mark, as_written, mark_of, marked
from ledger.errors import InputError, StorageError
from projections.basics.wording import listed

FRONT_PAGE = "index.html"
SCRATCH = ".registrar-page.partial"
# Release 1.0 left this in its folders. Its pages have no mark, so nothing tells which of them hold secrets.
OLD_MANIFEST = ".registrar-site.json"


class Published(NamedTuple):
    unchanged: list[str]
    removed: list[str]


class SiteFolder:
    """It reads the folder when it is made, and refuses one in which players could come upon secrets."""

    def __init__(self, path: Path, database: Path, campaign: str, *, for_players: bool) -> None:
        if path.exists() and not path.is_dir():
            raise InputError(f"{path} is a file. Give a folder to publish to.")
        if _holds(path, database):
            raise StorageError(
                f"{path.resolve()} holds the campaign, so hosting it would publish every secret. "
                "Nothing was published. Choose a folder of its own for the site."
            )
        self.path, self.campaign, self.for_players = path, campaign, for_players
        self._require_no_old_site()
        files = [file for file in sorted(path.glob("*")) if file.suffix in COMMENTS]
        self._marks = {file.name: mark for file in files if (mark := mark_of(file))}
        self._own = {name: mark for name, mark in self._marks.items() if mark.name == name}
        if for_players:
            self._require_no_stray_secrets()
        else:
            self._require_no_players()
        if any(mark.campaign not in (None, campaign) for mark in self._own.values()):
            raise InputError(
                f"{path} holds the site of another campaign. Nothing was published. "
                "Choose another folder, or delete that site first if this one is to take its place."
            )

    @property
    def published(self) -> list[str]:
        """The files that were published for the same readers. An address in a GM's copy may itself be a secret."""
        return [name for name, mark in self._own.items() if mark.for_players == self.for_players]

    def _require_no_old_site(self) -> None:
        """Refuses a site of release 1.0 in this folder, or in one above or below it where secrets could leak."""
        others = self.path.glob("**") if self.for_players else self.path.resolve().parents
        if old := next((each for each in (self.path, *others) if (each / OLD_MANIFEST).exists()), None):
            raise InputError(
                f"Release 1.0 published {old}, and this release cannot replace its pages. Nothing was published. "
                "Delete that folder, after saving any files of your own, and publish again."
            )

    def _require_no_players(self) -> None:
        above = [mark_of(folder / FRONT_PAGE) for folder in self.path.resolve().parents]
        if any(mark and mark.for_players for mark in (*self._own.values(), *above)):
            raise StorageError(
                f"{self.path} belongs to the players' site, and your copy holds secrets. "
                "Nothing was published. Choose a folder of its own."
            )

    def _require_no_stray_secrets(self) -> None:
        """Refuses pages of a GM's copy that publishing would neither replace nor remove."""
        strays = [name for name, mark in self._marks.items() if name not in self._own and _is_secret(mark)]
        below = [page for page in self.path.glob("*/**/*.html") if _is_secret(mark_of(page))]
        if strays := strays + sorted({page.relative_to(self.path).parts[0] for page in below}):
            raise StorageError(
                f"{self.path} holds a GM's copy, with its secrets, in {listed(strays)}. "
                "Nothing was published. Move it away, or choose another folder."
            )

    def write(self, pages: Mapping[str, str]) -> Published:
        in_the_way = [name for name in pages if name not in self._own and os.path.lexists(self.path / name)]
        edited = [name for name, mark in self._own.items() if mark.is_edited or (self.path / name).is_symlink()]
        if foreign := in_the_way + edited:
            raise InputError(
                f"{self.path} holds {listed(foreign)}, which registrar did not write or which was edited since. "
                "Nothing was published. Choose an empty folder, or move that away with any other page of an old site."
            )
        self.path.mkdir(parents=True, exist_ok=True)
        removed = [name for name in self._own if name not in pages]
        # Secrets go first, so that an interrupted run never leaves them among the players' pages.
        secret = [name for name, mark in self._own.items() if self.for_players and _is_secret(mark)]
        for name in (*removed, *secret, SCRATCH):
            (self.path / name).unlink(missing_ok=True)
        unchanged = []
        for name, text in pages.items():
            content, file = marked(name, text, self.campaign, for_players=self.for_players), self.path / name
            # An unchanged file is left alone, because a host uploads any file whose time has changed.
            if file.exists() and as_written(file.read_bytes()) == as_written(content):
                unchanged.append(name)
            else:
                self._replace(name, content)
        return Published(unchanged, removed)

    def _replace(self, name: str, content: bytes) -> None:
        scratch = self.path / SCRATCH
        try:
            scratch.write_bytes(content)
            scratch.replace(self.path / name)
        finally:
            scratch.unlink(missing_ok=True)


def _holds(folder: Path, file: Path) -> bool:
    """Whether the file, or a link to it, is anywhere inside the folder."""
    if not (folder.exists() and os.path.lexists(file)):
        return False
    return any(map(folder.samefile, (*file.resolve().parents, *(file.parent.resolve() / file.name).parents)))


def _is_secret(mark: Mark | None) -> bool:
    return mark is not None and not mark.for_players
