"""The page's loop: it takes the input in order, follows the file, and shows the result.

All of the page's state lives on this one thread. No failure in it ends the lab.
"""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from queue import SimpleQueue
from threading import Event
from typing import Any, NamedTuple

from ...config.error_messages import format_value
from ...errors import InputError
from ...model.maths.clock import TICK
from ...model.maths.rng import SEED_COUNT
from ...model.tuning.tunings import Impact, Preset
from ..sweep import SweepRow
from . import form, readouts
from .drafts import Drafts
from .hit import Hit
from .link import View
from .player import Player
from .recorder import Cast, Recorder
from .server import Server
from .stage import Stage

_FILE_SECONDS = 0.3  # between looks at teeter.toml


class _Job(NamedTuple):
    """Work that the recorder has in hand. It finishes its jobs in order."""

    future: Future[Any]
    use: Callable[[Any], None]  # takes the result
    element: str  # shows a failure


class Page:
    """The lab, on a server that is listening."""

    def __init__(
        self, server: Server, recorder: Recorder, presets: Drafts[Preset], impacts: Drafts[Impact]
    ) -> None:
        self._link, self._recorder = server.link, recorder
        self._presets, self._impacts = presets, impacts
        self._kinds: dict[str, Drafts[Any]] = {each.kind.noun: each for each in (presets, impacts)}
        self._open: Drafts[Any] = presets  # the kind that the left panel shows
        self._clicks: SimpleQueue[str] = SimpleQueue()
        self._player = Player(Stage(server.viser, self._clicks.put))
        self._hit, self._rival = Hit(impacts), ""
        self._view: View = {}
        self._jobs: list[_Job] = []
        self._stale = True  # whether the view is behind the drafts or the hit
        self._just_saved = False
        self._last_bug = ""

    def run(self, stop: Event) -> None:
        """Serve until `stop` is set."""
        previous = file_due = time.perf_counter()
        while not stop.is_set():
            now = time.perf_counter()
            for name, value in self._link.inputs():
                with self._reporting("message"):
                    self._take(name, value)
            with self._reporting("message"):
                while not self._clicks.empty():
                    self._strike(self._clicks.get())
                if now >= file_due:
                    file_due = now + _FILE_SECONDS
                    if self._follow_file():  # a message about the previous content is obsolete
                        self._write("message", "")
                        self._just_saved = False
                self._refresh()
                self._collect()
                self._refresh()
                self._view |= self._player.advance(now - previous)
            self._view["results"] = {"ariaBusy": format_value(bool(self._jobs))}
            self._link.show(self._view)
            previous = now
            time.sleep(TICK)

    def _follow_file(self) -> bool:
        """Reload the config file, and return whether it had changed."""
        changes = [drafts.follow_file() for drafts in self._kinds.values()]
        self._stale |= any(changes)
        return any(changes)

    def _write(self, element: str, html: str) -> None:
        self._view[element] = {"innerHTML": html}

    @contextmanager
    def _reporting(self, element: str) -> Iterator[None]:
        """Show any failure in an element. That of a bug also goes to the terminal, once."""
        try:
            yield
        except (InputError, OSError) as error:
            self._write(element, readouts.problem(error))
        except Exception as error:
            bug = f"Teeter has a bug: {error!r}. Your edits are kept."
            self._write(element, readouts.problem(bug))
            if bug != self._last_bug:
                logging.getLogger(__name__).exception(bug)
            self._last_bug = bug

    def _take(self, name: str, value: str | bool) -> None:
        """Act on one control. Its name is a part of the page and, after a colon, a key in that."""
        part, _, key = name.partition(":")
        if part == "player":
            self._player.take(key, value)
            return
        drafts, again = self._open, self._just_saved and part == "save"
        self._stale, self._just_saved = True, again
        if again:  # a double click
            return
        self._write("message", "")
        if part in ("field", "endless"):
            drafts = next(each for each in self._kinds.values() if key in each.fields)
        drafts.chosen = drafts.name  # in case the chosen one has left the file
        match part:
            case "tab":
                self._open = self._kinds[str(value)]
            case "open":
                self._kinds[key].chosen = str(value)
                if key == self._impacts.kind.noun and value != self._hit.entries["second"]:
                    self._hit.entries["impact"] = str(value)
            case "rival":
                self._rival = str(value)
            case "field":
                drafts.draft.entries[key] = value
            case "endless":
                drafts.set_endless(key, bool(value))
            case "save-as":
                drafts.draft.save_as = str(value)
            case "save":
                self._save()
            case "discard":
                drafts.discard()
            case "hit":
                self._hit.entries[key] = str(value)
                if key == "impact" and self._hit.has(key) and not self._impacts.has_unsaved_input():
                    self._impacts.chosen = str(value)
            case "next":
                self._next(key)

    def _strike(self, part: str) -> None:
        self._take("hit:limb", part)
        self._player.replay()

    def _next(self, wanted: str) -> None:
        """Go on to the next "seed", or the next that ends in a "fall" or a "recovery"."""

        def use(seed: int) -> None:
            self._take("hit:seed", str(seed % SEED_COUNT))

        self._refresh()
        if wanted == "seed":
            use((self._hit.seed or 0) + 1)
        elif self._recorder.cast:
            self._jobs.append(_Job(self._recorder.next_seed(wanted == "fall"), use, "trouble"))

    def _save(self) -> None:
        drafts, edited = self._open, self._open.name
        try:
            names = drafts.save()
        except InputError as error:
            raise InputError(f"Nothing was saved. {error}") from error
        finally:
            self._follow_file()
        if not names:
            self._write("message", readouts.note("Nothing to save. Change a value or the name."))
            return
        self._just_saved = True
        saved, *others = names
        for key in ("impact", "second") if drafts is self._impacts else ():
            if self._hit.entries[key] == edited:  # its edits have gone to the new name
                self._hit.entries[key] = saved
        also = f" That also changed {readouts.listed(others)}." if others else ""
        where = f"Saved {format_value(saved)} in {drafts.file}.{also}"
        self._write("message", readouts.note(f"{where} Run teeter build to use it in your game."))

    def _cast(self) -> Cast:
        drafts, config = self._presets, self._presets.config
        title = f"{drafts.name}, edited" if drafts.edits(drafts.name) else drafts.name
        presets = [(title, drafts.tuning())]
        if self._rival in config.presets:
            presets.append((self._rival, config.presets[self._rival]))
        return [(title, self._hit.trial(preset)) for title, preset in presets]

    def _refresh(self) -> None:
        """Bring the controls up to date, and drop any result that they no longer describe."""
        if not self._stale:
            return
        self._stale = False
        recorder = self._recorder
        for drafts in self._kinds.values():
            self._view |= form.tuning_view(drafts, drafts is self._open)
        self._view |= form.rival_view(self._presets, self._rival)
        self._view |= form.hit_view(self._hit, self._impacts)
        self._player.mark = self._hit.mark()
        cast: Cast = []
        with self._reporting("odds"):
            cast = self._cast()
        if cast == recorder.cast:
            return
        if cast and not recorder.cast:
            self._write("odds", "")
        recorder.cast, self._jobs = cast, []
        self._player.unload()
        self._write("trouble", "")
        if cast:
            self._jobs.append(_Job(recorder.odds(), self._show_odds, "odds"))
            self._jobs.append(_Job(recorder.takes(), self._player.load, "trouble"))

    def _collect(self) -> None:
        while self._jobs and self._jobs[0].future.done():
            job = self._jobs.pop(0)
            with self._reporting(job.element):
                job.use(job.future.result())

    def _show_odds(self, rows: list[SweepRow]) -> None:
        trial = self._recorder.cast[0][1]
        html = readouts.odds(rows, bool(trial.second)) if rows else readouts.no_odds(trial.reaction)
        self._write("odds", html)
