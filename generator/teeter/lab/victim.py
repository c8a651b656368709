"""The character of a trial, tick by tick, on a server that also drives and draws it.

The model decides everything. This stands in for the shell and the engine: it hands the model its
facts, and moves the root exactly as it is told.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import atan2
from typing import Protocol

from ..model.character import following, hits, looking, playback, posing
from ..model.character.character import is_still, replay_of, state_of
from ..model.character.course import Course
from ..model.character.events import Event, Happened
from ..model.character.messages import Flinched
from ..model.character.modes import Mode, Root, name_of
from ..model.character.playback import Shown
from ..model.maths.clock import TICK, nearest_ticks
from ..model.maths.frame import Frame, upright
from ..model.maths.vectors import ZERO2, ZERO3, Rot, Vec2, Vec3, raised
from ..model.motion import body as motion
from ..model.motion.falling import toppling_spin
from ..model.motion.records import Rise, Senses
from ..model.motion.tumbling import rolling
from ..model.rules import throws
from ..model.rules.balance import Stumble, lurch_of
from ..model.rules.facts import Floor
from ..model.rules.paths import GRAVITY
from ..model.rules.throws import Launch, Throw
from ..model.skeleton import r6
from ..model.skeleton.pose import Pose
from ..model.tuning.tunings import Impact
from .kinematics import posed_parts, real_bones
from .terrain import Terrain, Wall, push_clear
from .trial import Trial, land, ready
from .verdicts import Judge

_HIP_EASE = 0.35  # share of the way to its height over a new floor that a root goes in a tick


class Ragdoll(Protocol):
    """A limp body under physics. Velocities are in studs/s."""

    def launch(self, velocity: Vec3, spin: Vec3, share: float = 1.0) -> None: ...
    def push(self, change: Vec3) -> None: ...
    def tick(self, pose: Pose) -> None: ...
    def root(self) -> Frame: ...
    def velocity(self) -> Vec3: ...
    def mean_velocity(self) -> Vec3: ...
    def parts(self) -> list[Frame]: ...
    def measure(self, pose: Pose) -> Pose: ...


Physics = Callable[[Frame, Pose], Ragdoll]
"""Lets go of a body whose root is there, in that drawn pose."""


class Victim:
    """With no `physics` it plays only until it goes limp. Unless `posed`, no joint moves."""

    def __init__(self, trial: Trial, physics: Physics | None = None, posed: bool = True) -> None:
        self.trial, self.run = trial, ready(trial)
        self.character, self.facts = self.run.character, self.run.facts
        self.body = motion.new_body(trial.rig.skeleton(trial.scale), trial.seed)
        self.pose = posing.drawn_pose(self.body)  # as it was last drawn
        self.senses = Senses(standing_height=self.body.skeleton.height)
        self.terrain = Terrain(trial.scene)
        self.floor = self.terrain.scene.start  # its height under the root, however far down
        self.root = upright(Vec3(0.0, self.floor + self.body.skeleton.height, 0.0), trial.heading)
        self.judge = Judge(self.run, self.root.position)
        self._physics, self._posed, self._shown = physics, posed, Shown()
        self._ragdoll: Ragdoll | None = None
        self._launch: Launch | None = None  # from going limp until the body is let go
        self._climb = 0.0  # studs/s, of a root that its Humanoid holds up or lets drop
        self._walls: list[Wall] = []  # around a get-up

    @property
    def doing(self) -> str:
        """Its public state, or the part of a move that it is in."""
        if is_still(self.character, self.run.now):
            return "Hit-stop"
        if self.character.path:
            return name_of(self.character.mode)
        return state_of(self.character).name.title()

    def parts(self) -> list[Frame]:
        """Each real part's frame."""
        if self._ragdoll:
            return self._ragdoll.parts()
        return posed_parts(self.body.skeleton, self.pose, self.root)

    def play(self) -> Iterator[None]:
        """Yields after the first hit and after each tick, until there is no more to play."""
        trial, second = self.trial, self.trial.second
        self._land(trial.impact, trial.seed)
        while True:
            is_stuck = self.character.mode == Mode.LIMP and not self._physics
            if second and self.run.now == nearest_ticks(second.seconds) and not is_stuck:
                self.judge.note_second_hit(second.impact)
                self._land(second.impact, trial.seed + 1)
                second = None
                continue
            yield
            if is_stuck or not (second or self._is_busy()):
                return
            self._tick()

    def _is_busy(self) -> bool:
        is_moving = (self._posed and self.body.playing) or self._climb != 0.0
        return self.character.mode != Mode.IDLE or is_moving or self._shown.course is not None

    def _land(self, impact: Impact | None, seed: int) -> None:
        for events in land(self.run, impact, seed):
            self._show()
            for event in events:
                self._carry_out(event, self.trial.hit_with(impact, seed))
        self.judge.watch(self.root.position)

    def _carry_out(self, event: Event, hit: hits.Hit | None) -> None:
        if event.kind == Happened.FLINCHED and hit:
            skeleton, joint, point = self.body.skeleton, int(self.trial.limb), ZERO3
            if skeleton.is_r6:
                joint, point = r6.struck(skeleton, r6.real_joint(joint), point)
            way = self.root.rotation.inverse() * hit.direction
            flinched = Flinched(hit.impact, 0, joint, hits.intensity_of(hit), way, point)
            looking.feel_hit(self.character, flinched, self.run.now)
            playback.flinch(self.body, flinched)
        elif event.throw:
            self._throw(event.throw)
        elif event.opening:
            self.run.origin = self.root.position.level()
            self.root = upright(self.root.position, event.opening.heading)

    def _throw(self, throw: Throw) -> None:
        if is_still(self.character, self.run.now):
            self._launch = self._launch or throws.from_rest()
        if self._launch:
            self._launch.throw = throws.both_throws(self._launch.throw, throw)
        elif self._ragdoll:
            self._ragdoll.push(throws.change_from(throw, self._ragdoll.velocity()))

    def _sense(self) -> None:
        """A stumble keeps the facts that its run gives it, so that it ends as in a sweep."""
        facts, root, senses = self.facts, self.root, self.senses
        if replay_of(self.character):
            facts = replace(facts, floor=Floor())
        self.terrain.read(facts, root.position, senses.standing_height)
        facts.heading = atan2(root.rotation.back.x, root.rotation.back.z)
        senses.root, self.floor = root, facts.floor.height
        posing.sense(senses, facts, 0.0)
        if self.character.mode == Mode.LIMP:
            senses.left_floor = senses.right_floor = self.floor
        else:
            self.terrain.feel_feet(senses, self.body)

    def _show(self) -> None:
        """Starts the body on the character's mode, if that is news."""
        character, shown, mode = self.character, self._shown, self.character.mode
        if not playback.is_behind(shown, character, mode):
            return
        self._launch, lying = playback.launch_into(shown, character, mode, self.facts), None
        if playback.needs_lying_pose(shown, mode):
            lying = self.pose = self._ragdoll.measure(self.pose) if self._ragdoll else self.pose
        if mode == Mode.SETTLING:  # the Humanoid takes over: it stops at once, and stands upright
            self._climb, self.facts.velocity = self._climb or self.facts.velocity.y, ZERO3
            if self._ragdoll:
                self.root = upright(self.root.position, self.facts.heading)
        elif mode == Mode.RISING:
            self._walls = self.terrain.walls_around(self.root.position, self.facts.scale)
        self._ragdoll = None
        self._sense()
        playback.show(
            shown, self.body, self.senses, character, mode, self.facts, lying, self.run.now
        )

    def _tick(self) -> None:
        replay = replay_of(self.character)
        self.judge.note_tick()
        self.run.step()
        if replay:  # its last tick is played before its verdict is shown
            self._lurch(replay.final.stumble)
        self._show()
        self.judge.watch(self.root.position)
        if replay:
            return
        way = playback.root_motion(self.character, self.character.mode, False, self.run.now)
        if course := self._shown.course:
            self._follow(course)
        self._pose(course.stumble if course else None)
        if way == Root.FREE:
            self._fall()
        elif way == Root.ALONG_PATH and self.body.rise:
            self._rise(self.body.rise)
        else:
            self._steer(course, way == Root.FLYING)
        self._sense()

    def _pose(self, stumble: Stumble | None) -> None:
        if not self._posed:
            return
        ticks = 1
        if is_still(self.character, self.run.now):
            ticks = following.ticks_while_still(self.body, posing.Detail.FULL)
        for _ in range(ticks):
            motion.tick(self.body, self.senses, self.character.preset, stumble)
        self.pose = posing.drawn_pose(self.body)

    def _stand(self, place: Vec2, rotation: Rot) -> None:
        """Moves a root that is on its feet, as a Humanoid follows the floor."""
        height, standing = self.root.position.y, self.floor + self.senses.standing_height
        if self.senses.airborne:
            self._climb = max(self._climb - GRAVITY * TICK, (standing - height) / TICK)
        else:
            self._climb = round((standing - height) * _HIP_EASE / TICK, 3)
        self.root = Frame(raised(place, height + self._climb * TICK), rotation)

    def _lurch(self, stumble: Stumble) -> None:
        facts, gone = self.facts, stumble.position * self.facts.scale
        if is_still(self.character, self.run.now):
            self.run.origin, facts.velocity = self.root.position.level() - gone, ZERO3
        else:
            self._stand(self.run.origin + gone, upright(ZERO3, stumble.heading).rotation)
            facts.velocity = raised(lurch_of(stumble) * facts.scale, 0.0)
            facts.heading = stumble.heading
        self._sense()
        self._pose(stumble)

    def _follow(self, course: Course) -> None:
        played = following.tick_of(course, self.character, 1, self.run.now)
        self.terrain.survey(course, played)
        following.follow(self._shown, course, self.body, self.senses, played, False, TICK)

    def _steer(self, course: Course | None, flies: bool) -> None:
        facts, now, rotation = self.facts, self.run.now, self.root.rotation
        facts.velocity = following.root_velocity(self._shown, self.character, facts, ZERO2, now)
        place = self.root.position + facts.velocity * TICK
        if flies or is_still(self.character, now):
            self.root = Frame(place, course.goal.rotation if course else rotation)
            self._climb = 0.0
        else:
            self._stand(place.level(), rotation)

    def _rise(self, rise: Rise) -> None:
        self.root, self.facts.velocity = rise.goal, ZERO3
        if self._walls:
            sizes = [bone.size for bone in real_bones(self.body.skeleton)]
            push = push_clear(self._walls, self.parts(), sizes, self.body)
            self.root = rise.goal = Frame(rise.goal.position + push, rise.goal.rotation)

    def _fall(self) -> None:
        if not self._physics:
            return
        ragdoll = self._ragdoll = self._ragdoll or self._physics(self.root, self.pose)
        if launch := self._launch:
            velocity = throws.launch_velocity(launch, self.facts.velocity.y + self._climb)
            facing = -self.root.rotation.back.level()
            spin = toppling_spin(velocity.level(), facing, self.body.skeleton.scale)
            ragdoll.launch(velocity, raised(spin * launch.topple, 0.0))
            self._launch, self._climb = None, 0.0
        elif self.body.nearby:
            share, velocity, roll = rolling(self.body, ragdoll.mean_velocity(), TICK)
            ragdoll.launch(velocity, roll, share)
        ragdoll.tick(self.pose)
        self.root, self.facts.velocity = ragdoll.root(), ragdoll.velocity()
